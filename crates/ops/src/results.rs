//! The results that the command line reads as values. Each serialises to the JSON of its tool or verb.

pub use star_edit_balance::{Rating, Wins};
pub use star_edit_chk::Player;
pub use star_edit_lint::{Finding, MapKind, Rule, Severity};
pub use star_edit_map::diff::{ChangeKind, Section};
pub use star_edit_playtest::{
    Assertion, BriefingLine, Ending, Fight, FinalState, Idle, Outcome, PlayerState, Search, TimelineEntry, Verdict,
    WhyNot,
};

pub use crate::campaigns::results::{BuiltBalance, BuiltCampaign, BuiltEnding, BuiltMission, VoiceSummary};
pub use crate::meaning::Difference;
pub use crate::overview::Overview;
pub use crate::paging::PagePosition;
pub use crate::tools::lint_map::LintResult;
pub use crate::tools::playtest::{PlayDetails, PlayResult, Playtest};
pub use crate::tools::shown::Size;
pub use crate::tools::simulate_battle::{BattleResult, BattleSide, Survivors};
pub use crate::trigedit::{Exported, Imported};
