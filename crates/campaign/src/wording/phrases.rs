//! The catalogue of all words that a player reads and the author did not write.
//!
//! A new row needs one in `de.toml` and in `ko.toml` too.

/// Declares the phrases: each has a key, and an English text with its blanks in braces.
macro_rules! phrases {
    ($($name:ident = $key:literal: $english:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Phrase {
            $(#[doc = $key] $name,)*
        }

        impl Phrase {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn key(self) -> &'static str {
                match self {
                    $(Self::$name => $key,)*
                }
            }

            pub(crate) fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $english,)*
                }
            }
        }
    };
}

phrases! {
    // The read-me of a bundle.
    ReadMeAbout = "read_me_about": "A campaign for StarCraft: Brood War. Maps: {maps}.",
    ReadMeInstall = "read_me_install": "INSTALLING\nUnpack the zip, and move the folder with this file into \
        StarCraft's Maps folder. Keep the maps together, under their names.\n  Remastered, Windows: \
        Documents\\StarCraft\\Maps (Documents may be in OneDrive)\n  Remastered, macOS: ~/Library/Application \
        Support/Blizzard/StarCraft/Maps\n  Version 1.16.1: Maps, in the game's own folder",
    ReadMeStart = "read_me_start": "STARTING\nChoose Single Player, Expansion, Play Custom, and open the \
        folder. Pick {file} and set Game Type to Use Map Settings. Under any other type, the game starts an \
        ordinary skirmish instead.",
    ReadMeNext = "read_me_next": "After a victory the next mission should start by itself. If it does \
        not, start it in the same way: each victory names the map that comes next.",
    ReadMeBranches = "read_me_branches": "The maps are not simply played in the order of their numbers, so go \
        by what the victory says.",
    ReadMeTogether = "read_me_together": "PLAYING TOGETHER (up to {players} players)\nOne of you chooses \
        Multiplayer, Expansion, then Battle.net or LAN, creates a game with {file}, and sets Game Type to Use Map \
        Settings. The others join that game, and the game sends them the map. In multiplayer the next mission does \
        not start by itself: the host creates a new game with the map that the victory names.",

    // News during the mission.
    Objective = "objective": "<03>Objective: <04>{text}",
    NewObjective = "new_objective": "<03>New objective: <04>{text}",
    OptionalObjective = "optional_objective": "<03>Optional: <04>{text}",
    NewOptionalObjective = "new_optional_objective": "<03>New optional objective: <04>{text}",
    ObjectiveComplete = "objective_complete": "<07>Objective complete: <04>{text}",
    ObjectiveFailed = "objective_failed": "<06>Objective failed: <04>{text}",
    HoldProgress = "hold_progress": "<04>Hold {place} for another {time}.",
    VisitProgress = "visit_progress": "<07>Step {step} of {steps}.",
    NextMission = "next_mission": "<03>Next: <04>{title} ({file})",
    Reinforcements = "reinforcements": "<07>Reinforcements have arrived.",
    NukeWarning = "nuke_warning": "<06>Nuclear launch detected.",
    ShopOffer = "shop_offer": "<03>For sale: <04>{goods}, for {price}. Step onto the beacon to buy.",
    ShopBought = "shop_bought": "<07>Bought: <04>{goods}, for {price}. Leave the beacon before you buy again.",
    ShopSoldOut = "shop_sold_out": "<03>Sold out: <04>{goods}.",
    HeroFalls = "hero_falls": "<06>{unit} has fallen, <04>and will be back in {time}. Lives left: {lives}.",
    HeroReturns = "hero_returns": "<07>{unit} is back.",
    KillsLabel = "kills_label": "kills",
    MineralsLabel = "minerals_label": "minerals",
    GasLabel = "gas_label": "gas",

    // The list of objectives.
    ListItem = "list_item": "- {text}",
    ListedOptional = "listed_optional": "Optional: {text}",
    ListedAlternative = "listed_alternative": "Or: {text}",
    Sentence = "sentence": "{text}.",
    ThenNext = "then_next": "{first} Then: {second}",

    // Goals, each without a capital or a full stop.
    DestroyAll = "destroy_all": "destroy all enemy buildings",
    Destroy = "destroy": "destroy {units}",
    FindAndDestroy = "find_and_destroy": "find and destroy {units}",
    LeaveFewer = "leave_fewer": "leave fewer than {units}",
    Reach = "reach": "reach {place}",
    Bring = "bring": "bring {units} to {place}",
    Hold = "hold": "hold {place} for {time}",
    Find = "find": "find {units}",
    RescueCaptives = "rescue_captives": "rescue the captives",
    Rescue = "rescue": "rescue {units}",
    Have = "have": "have {units}",
    Gather = "gather": "have {resources} in stock",
    Visit = "visit": "visit the {count} marked places in the right order",
    Survive = "survive": "survive until the timer runs out",
    HoldOut = "hold_out": "hold out for {time}",
    TakeLess = "take_less": "take less than {time}",
    CompleteTask = "complete_task": "complete the task",
    RaiseVariable = "raise_variable": "raise {variable} to {amount}",
    LowerVariable = "lower_variable": "lower {variable} to {amount}",
    BothGoals = "both_goals": "{first}, and {second}",
    EitherGoal = "either_goal": "{first}, or {second}",

    // What keeps a defeat away, likewise.
    DoNotLose = "do_not_lose": "do not lose {units}",
    MustSurvive = "must_survive": "{units} must survive",
    ManyMustSurvive = "many_must_survive": "{units} must survive",
    OneMustSurvive = "one_must_survive": "at least one {unit} must survive",
    StayAway = "stay_away": "stay away from {place}",
    KeepAway = "keep_away": "keep {units} away from {place}",
    FinishBeforeTimer = "finish_before_timer": "finish before the timer runs out",
    FinishWithin = "finish_within": "finish within {time}",
    NoWrongStep = "no_wrong_step": "take no wrong step",
    KeepAbove = "keep_above": "keep {variable} above {amount}",
    KeepBelow = "keep_below": "keep {variable} below {amount}",
    DoNotFail = "do_not_fail": "do not fail",
    DoNot = "do_not": "do not {goal}",

    // The sides that every mission has, as the lobby shows them.
    PlayerSide = "player_side": "Player",
    EnemySide = "enemy_side": "Enemy",
    AllySide = "ally_side": "Ally",
    CaptivesSide = "captives_side": "Captives",
    NeutralSide = "neutral_side": "Neutral",

    // Units.
    YourForces = "your_forces": "your forces",
    YourBase = "your_base": "your base",
    YourUnit = "your_unit": "your {unit}",
    EnemyForces = "enemy_forces": "the enemy forces",
    EnemyBase = "enemy_base": "the enemy base",
    EnemyUnit = "enemy_unit": "the enemy {unit}",
    SideForces = "side_forces": "the {side} forces",
    SideBase = "side_base": "the {side} base",
    TheForces = "the_forces": "the forces",
    TheBase = "the_base": "the base",
    TheUnit = "the_unit": "the {unit}",
    SomeUnits = "some_units": "{count} units",
    SomeOfType = "some_of_type": "{count} {units}",

    // Places, times, resources and lists.
    NamedPlace = "named_place": "the {place}",
    StartingPoint = "starting_point": "the starting point",
    MarkedPlace = "marked_place": "the marked place",
    Minutes = "minutes": "{minutes} minutes",
    MinutesAndSeconds = "minutes_and_seconds": "{minutes} min {seconds} s",
    Seconds = "seconds": "{seconds} seconds",
    Minerals = "minerals": "{amount} minerals",
    Gas = "gas": "{amount} gas",
    Comma = "comma": "{first}, {second}",
    And = "and": "{first} and {second}",
    Or = "or": "{first} or {second}",
}

impl Phrase {
    pub(super) const SIDES: &[Self] =
        &[Self::PlayerSide, Self::EnemySide, Self::AllySide, Self::CaptivesSide, Self::NeutralSide];

    pub(crate) const READ_ME: &[Self] = &[
        Self::ReadMeAbout,
        Self::ReadMeInstall,
        Self::ReadMeStart,
        Self::ReadMeNext,
        Self::ReadMeBranches,
        Self::ReadMeTogether,
    ];
}
