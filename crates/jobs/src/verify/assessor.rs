//! Tests one claim about one deal, by solving and grading it again.

use std::sync::Arc;

use dealvet_rules::{Id, Layout};
use dealvet_solver::{Grade, Grader, Label, Settings, Solver, Tier, TierCuts};
use itertools::Itertools;

use crate::formats::details::StoredDetails;
use crate::run::memory::SharedMemory;
use dealvet_rules::error::{Error, Result};

/// What a file says of a deal.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub label: Label,
    pub tier: Option<Tier>,
    /// The tiers that would have listed it, had it been theirs.
    pub open_tiers: [bool; 3],
}

pub(super) enum Ruling {
    Confirmed {
        has_tier: bool,
    },
    /// There is no claim, or none that can be checked this way.
    Passed,
    Fault(Id, String),
    Unsettled(String),
}

/// How tiers are checked.
pub(super) struct TierCheck {
    pub cuts: TierCuts,
    /// A run may leave a tier open, so leaving one out is a fault only if these settle it.
    pub for_omissions: Settings,
}

pub(super) struct Assessor {
    pub memory: Arc<SharedMemory>,
    solver: Solver,
    /// For a deal that has a tier, a quick one and then a thorough one; and one for any other.
    graders: Option<[Grader; 3]>,
    /// What [`Self::rule_on_tier`] last found, if it graded the deal.
    grade: Option<Grade>,
}

impl TierCheck {
    /// For a run by another search, or by an unknown one. What we settle with a hundredth of the
    /// usual budget, it would have settled too.
    pub fn of_another_search(cuts: TierCuts, settings: &Settings) -> Self {
        let mut for_omissions = settings.clone();
        for_omissions.grade_budget = settings.grade_budget.min(Settings::GRADE_BUDGET / 100);
        Self { cuts, for_omissions }
    }
}

impl Assessor {
    pub fn new(
        settings: &Settings,
        tier_check: Option<&TierCheck>,
        room: &Arc<SharedMemory>,
    ) -> Self {
        let graders = tier_check.map(|TierCheck { cuts, for_omissions }| {
            let [mut quick, mut thorough] = [settings.clone(), settings.clone()];
            quick.grade_budget = Settings::GRADE_BUDGET;
            thorough.grade_thoroughly();
            [&quick, &thorough, for_omissions]
                .map(|settings| Grader::sharing(settings, *cuts, room.clone()))
        });
        let solver = Solver::sharing(settings.clone(), room.clone());
        Self { memory: room.clone(), solver, graders, grade: None }
    }

    pub fn rule(&mut self, id: Id, layout: &Layout, statement: Statement) -> Result<Ruling> {
        if statement.label == Label::Unproved {
            return Ok(Ruling::Passed);
        }
        let outcome = self.solver.solve_seed(id.seed(), layout);
        match outcome.map_err(|error: Error| error.within(id.describe()))?.verdict.label() {
            Label::Unproved => {
                Ok(Ruling::Unsettled(format!("{} could not be settled", id.describe())))
            }
            truth if truth != statement.label => Ok(Ruling::untrue(id, truth, statement.label)),
            Label::Unwinnable => Ok(Ruling::Confirmed { has_tier: false }),
            Label::Winnable => self.rule_on_tier(id, layout, statement),
        }
    }

    /// For a deal that is known to be winnable.
    pub fn rule_on_tier(
        &mut self,
        id: Id,
        layout: &Layout,
        statement: Statement,
    ) -> Result<Ruling> {
        self.grade = None;
        let graders = match (&mut self.graders, statement.tier) {
            (Some([in_turn @ .., _]), Some(_)) => &mut in_turn[..],
            (Some([.., last]), None) if statement.open_tiers.contains(&true) => {
                std::slice::from_mut(last)
            }
            _ => return Ok(Ruling::Confirmed { has_tier: false }),
        };
        let grades = graders.iter_mut().map(|grader| grader.grade_won(layout));
        let mut tiers = grades.map_ok(|grade| self.grade.insert(grade).tier);
        let truth = tiers.find_map(Result::transpose).transpose();
        let truth = truth.map_err(|error: Error| error.within(id.describe()))?;
        Ok(match (statement.tier, truth) {
            (Some(_), None) => {
                Ruling::Unsettled(format!("the tier of {} could not be settled", id.describe()))
            }
            (Some(tier), Some(truth)) if tier != truth => Ruling::untrue(id, truth, tier),
            (None, Some(truth)) if statement.open_tiers[truth as usize] => {
                let fault = format!("{} is {truth}, but is in no tier", id.describe());
                Ruling::Fault(id, fault)
            }
            (tier, _) => Ruling::Confirmed { has_tier: tier.is_some() },
        })
    }

    /// The same, and then checks the grade in the deal's line of details.
    pub fn rule_on_grade(
        &mut self,
        layout: &Layout,
        statement: Statement,
        line: StoredDetails,
    ) -> Result<Ruling> {
        let (id, ruling) = (&line.seed, self.rule_on_tier(line.seed.clone(), layout, statement)?);
        let graders = match (&ruling, &mut self.graders) {
            (Ruling::Confirmed { .. }, Some([in_turn @ .., _])) if line.has_grade() => in_turn,
            (Ruling::Confirmed { .. }, None) if line.has_grade() => {
                return Ok(Ruling::fault(id, "the proofs grade it, and the manifest has no tiers"));
            }
            _ => return Ok(ruling),
        };
        let anew = graders.iter_mut().map(|grader| grader.grade_won(layout));
        for found in self.grade.map(Ok).into_iter().chain(anew) {
            let found = found.map_err(|error: Error| error.within(id.describe()))?;
            match line.grade_holds(&found) {
                Some(true) => return Ok(ruling),
                Some(false) => {
                    let truth = serde_json::json!(found);
                    return Ok(Ruling::fault(
                        id,
                        format!("the proofs misstate its grade, which is {truth}"),
                    ));
                }
                None => {}
            }
        }
        Ok(Ruling::Unsettled(format!("the grade of {} could not be settled", id.describe())))
    }
}

impl Ruling {
    fn untrue(id: Id, truth: impl std::fmt::Display, statement: impl std::fmt::Display) -> Self {
        let fault = format!("{} is {truth}, but is listed as {statement}", id.describe());
        Self::Fault(id, fault)
    }

    pub fn fault(id: &Id, cause: impl std::fmt::Display) -> Self {
        Self::Fault(id.clone(), format!("{}: {cause}", id.describe()))
    }

    /// Starts its text with the date that it is of.
    pub fn on(self, date: impl std::fmt::Display) -> Self {
        match self {
            Self::Fault(id, fault) => Self::Fault(id, format!("{date}: {fault}")),
            Self::Unsettled(doubt) => Self::Unsettled(format!("{date}: {doubt}")),
            other => other,
        }
    }
}

impl Statement {
    pub fn winnable(tier: Option<Tier>) -> Self {
        Self { label: Label::Winnable, tier, open_tiers: [false; 3] }
    }
}
