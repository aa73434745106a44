//! A stage's terms, by name.

use dealvet_rules::spider::Spider;

use super::runs::Prices;
use crate::ladder::{Terms, Weighted};

macro_rules! terms {
    ($($term:ident),+) => {
        const COUNT: usize = [$(stringify!($term)),+].len();

        impl Terms<COUNT> for Spider {
            const TERMS: [&str; COUNT] = [$(stringify!($term)),+];
        }

        /// What each term adds to a position's cost. `docs/reference/spider.md` describes them.
        #[derive(Clone, Copy)]
        pub struct Weights {
            $(pub $term: i32,)+
            /// The most positions that go on from one phase to the next, if not all.
            pub beam: Option<u64>,
            /// The size of the largest, which sets the scale of costs.
            pub largest: u32,
        }

        impl From<&Stage> for Weights {
            fn from(stage: &Stage) -> Self {
                let [$($term),+] = stage.weights;
                let largest = stage.weights.iter().fold(0, |most, it| it.unsigned_abs().max(most));
                Self { $($term,)+ beam: stage.beam, largest }
            }
        }
    };
}

terms! {
    cards, columns, length, off_suit, gaps, rising_gaps, face_down, ranks, any_empty, next_in_suit,
    moves, split, crowding, tidy_empty, tidy_next_in_suit, tidy_next_fits, tidy_freed,
    tidy_crowding, last_empty, last_runs, noise
}

/// One pass through a game or, as a strategy's last stage, ever larger ones.
pub type Stage = Weighted<Spider, COUNT>;

impl Weights {
    pub fn prices(&self, salt: u64) -> Prices {
        Prices {
            card: self.cards,
            column: self.columns,
            length: self.length,
            off_suit: self.off_suit,
            gap: self.gaps,
            rising_gap: self.rising_gaps,
            face_down: self.face_down,
            noise: self.noise,
            salt,
        }
    }
}
