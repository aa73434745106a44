use std::io::{self, BufWriter, Write};

use dealvet_import::board_line;
use dealvet_rules::{Dealer, Id, Layout};

use crate::cli::Exit;
use crate::cli::args::{self, DealSeed, FormatArgs, GameArgs};
use crate::cli::refusal::refuse;
use crate::cli::terminal::{board, coloured};
use crate::publish::report::fc_solve;
use dealvet_jobs::ids::Seeds;
use dealvet_jobs::run::deals::Deals;
use dealvet_rules::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum DealForm {
    /// One column a line, under its seed if there are several
    Text,
    /// One line a deal, as --boards reads
    Jsonl,
    /// The same
    Json,
    /// As fc-solve reads, with an empty line between deals
    FcSolve,
}

/// Show a seed's layout, one column a line with its buried card first
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dealvet deal 617 --dealer microsoft\n  dealvet deal --seeds 1-1000 \
     --format jsonl > deals.jsonl"
)]
pub(in crate::cli) struct Deal {
    /// The deal's seed
    #[arg(required_unless_present = "seeds", conflicts_with = "seeds")]
    seed: Option<DealSeed>,
    /// Many deals, in order, such as 1-1000 or 1,5,10-20
    #[arg(long, allow_hyphen_values = true)]
    seeds: Option<Seeds>,
    /// How a seed becomes a deal [default: the game file's, or pcg]
    #[arg(long, value_parser = args::dealer())]
    dealer: Option<Dealer>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: FormatArgs<DealForm>,
}

impl Deal {
    pub fn run(self) -> Result<Exit> {
        let game = self.game.game()?;
        if self.form() == DealForm::FcSolve && game.table().has_stock {
            refuse!("fc-solve plays no game with a stock; use --format text or jsonl");
        }
        let asked = self.dealer.or(game.dealer());
        let dealer = match self.seed {
            Some(seed) => seed.dealer(asked, &game)?,
            None => asked.unwrap_or_default(),
        };
        self.seed.map(|seed| dealer.check_seed(seed.seed)).transpose()?;
        let one_seed = || self.seed.iter().map(|seed| seed.seed).collect();
        let deals = Deals::seeds(dealer, &game, self.seeds.clone().unwrap_or_else(one_seed))?;

        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let failed = |error| Error::io("write standard output")(error);
        for (place, deal) in deals.pending(0..u128::MAX)?.enumerate() {
            let deal = deal?.open(&game)?;
            let is_parted = place > 0 && matches!(self.form(), DealForm::Text | DealForm::FcSolve);
            let gap = if is_parted { "\n" } else { "" };
            let shown = coloured(self.show(&deal.id, &deal.layout));
            writeln!(out, "{gap}{shown}").map_err(failed)?;
        }
        out.flush().map_err(failed)?;
        Ok(Exit::Yes)
    }

    fn form(&self) -> DealForm {
        self.format.format
    }

    fn show(&self, id: &Id, layout: &Layout) -> String {
        match self.form() {
            DealForm::Text if self.seeds.is_some() => format!("Seed {id}\n{}", board(layout)),
            DealForm::Text => board(layout),
            DealForm::Json | DealForm::Jsonl => board_line::write(id, layout).to_string(),
            DealForm::FcSolve => fc_solve::board(layout),
        }
    }
}
