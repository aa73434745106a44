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
        }

        impl From<&Stage> for Weights {
            fn from(stage: &Stage) -> Self {
                let [$($term),+] = stage.weights;
                Self { $($term),+ }
            }
        }
    };
}

terms! {
    cards, columns, king_columns, off_suit, gaps, king_gaps, face_down, any_empty, ranks,
    next_in_suit, moves, split, crowding, tidy_empty, tidy_next_in_suit, tidy_crowding, last_empty,
    last_runs, noise
}

/// One pass through a game or, as a strategy's last stage, ever larger ones.
pub type Stage = Weighted<Spider, COUNT>;

impl Weights {
    pub fn prices(&self, salt: u64) -> Prices {
        Prices {
            card: self.cards,
            column: self.columns,
            king_column: self.king_columns,
            off_suit: self.off_suit,
            gap: self.gaps,
            king_gap: self.king_gaps,
            face_down: self.face_down,
            noise: self.noise,
            salt,
        }
    }
}
