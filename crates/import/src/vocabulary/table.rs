//! The words themselves. Each row is a meaning, and its spellings in small letters with no spaces.

use super::Term::{self, *};

/// Whole names. A rule is called what a game file calls it.
pub(super) const NAMES: &[(Term, &str)] = &[
    (Columns, "columns tableau tableaus tableaux cascades piles stacks cols"),
    (Rows, "rows pyramid peaks"),
    (Cells, "cells freecells freecell free fc reserve"),
    (Foundations, "foundations foundation founds home homecells"),
    (Stock, "stock talon drawpile drawstack"),
    (Waste, "waste hole"),
    (FaceDown, "hidden facedown down covered closed"),
    (FaceUp, "faceup up visible revealed shown exposed open"),
    (Pass, "pass currentpass passnumber passno"),
    (Redeals, "redeals maxredeals redeallimit redealsallowed recycles maxrecycles recyclelimit"),
    (Rule("passes"), "passes maxpasses passlimit passesallowed stockpasses maxrounds"),
    (Rule("draw"), "draw drawn turn drawamount drawnumber drawtype cardsperdraw cardsperturn"),
    (Rule("draw"), "cardstodraw cardsdrawn cardsatatime cardsdrawnatatime"),
    (Rule("take_back"), "takeback worryback worryingback foundationtotableau"),
    (Rule("autoplay"), "autoplay autodrop automove automoves autofoundation"),
    (Rule("auto_turn"), "autoturn autodeal autodraw"),
    (Rule("build"), "build buildpolicy builtby sequencesarebuiltby"),
    (Rule("empty_column"), "emptycolumn emptycolumns spacespolicy emptystacksfilledby"),
    (Rule("runs"), "runs sequencemove supermoves"),
    (Rule("suits"), "suits suitcount suitmode"),
    (Rule("ranks"), "ranks wrap wraparound wrapranks"),
    (Rule("win"), "win wincondition goal"),
    (Rule("first"), "first firstcard"),
    (Rule("covering_pair"), "coveringpair"),
    (Game, "game gamename gametype variant variation family mode type kind scoring"),
    (Game, "rules ruleset options settings config"),
    (Dealer, "dealer shuffler rng prng"),
    (Aside, "id seed deal number no n turns history deck autocomplete lastontop meta metadata"),
    (Unclear, "passcount"),
];

/// What may stand before or after one of those names and leave it the same, as in `drawCount`.
pub(super) const BEFORE: &str = "numberof num is allow";
pub(super) const AFTER: &str = "counts count cards piles pile mode rule size enabled";

/// Single words of any other name. The first row that has one of them decides, so `drawSound` is
/// an aside, and `movesFromFoundation` is not.
pub(super) const WORDS: &[(Term, &str)] = &[
    (Aside, "time timer ms seconds date score sound speed delay animation theme style version"),
    (
        Unclear,
        "draw draws drawn pass passes redeal redeals recycle recycles cycle cycles rounds resets \
         face facedown faceup hidden flip flipped stock talon waste discard foundation foundations tableau \
         column columns cell cells suit suits decks wrap auto autoplay vegas relaxed jokers rule rules",
    ),
    (
        Aside,
        "id uuid seed seeds deal game title name label note notes comment description tag tags \
         author player user source url created updated day week month year level index order tier \
         difficulty rating stars points best par moves move steps length solution hints hint undo \
         undos elapsed duration paused started won win wins over complete completed solved \
         solvable winnable verdict status selected daily attempts streak count total format",
    ),
];

/// A word of each of these makes a name a rule, though the first alone is an aside: `dealLimit`.
pub(super) const CONDITIONS: [&str; 2] =
    ["deal deals win", "limit allow allowed only must require requires clear"];

/// Values that need no rule's name beside them: the rule, the value, and its spellings.
pub(super) const TELLING: &[(&str, &str, &str)] = &[
    ("ranks", "wrap", "wrap wrapping wraparound"),
    ("ranks", "plain", "nowrap nowrapping nowraparound withoutwrap withoutwrapping"),
    ("ranks", "dead-king", "deadking deadkings"),
];

/// Other names of built-in games.
pub(super) const GAMES: [(&str, &str); 2] = [("threepeaks", "tripeaks"), ("tripeak", "tripeaks")];

/// The rule and the value that PySolFC means by "Relaxed" before a game's name.
pub(super) const RELAXED: [(&str, &str, &str); 2] =
    [("golf", "ranks", "wrap"), ("pyramid", "win", "pyramid")];

/// Other spellings of a rule's values: the rule, a value as a game file has it, and those.
pub(super) const VALUES: &[(&str, &str, &str)] = &[
    ("passes", "unlimited", "null none infinite infinity inf endless nolimit -1 ∞"),
    ("take_back", "true", "yes on 1"),
    ("take_back", "false", "no off 0"),
    ("auto_turn", "true", "yes on 1"),
    ("auto_turn", "false", "no off 0"),
    ("covering_pair", "true", "yes on 1"),
    ("covering_pair", "false", "no off 0"),
    ("autoplay", "none", "false no off 0"),
    ("autoplay", "opposite-colour", "oppositecolor"),
    ("build", "alternate-colours", "alternatecolors alternatecolor alternatecolour redblack"),
    ("build", "same-suit", "suit"),
    ("build", "any-suit", "any rank"),
    ("empty_column", "any-card", "any"),
    ("empty_column", "kings-only", "king kings"),
    ("ranks", "wrap", "true yes on 1"),
    ("ranks", "plain", "false no off 0"),
    ("ranks", "dead-king", ""),
];

/// Numbers in words, from one.
pub(super) const NUMBERS: [&str; 4] = ["one single", "two", "three", "four"];
