//! From trigger records to rules.

use star_edit_chk::{ActionRecord, LocationId, Player, Scenario, TriggerRecord, UnitTraits, UnitType};
use star_edit_triggers::{
    Action, AiScript, Alliance, Comparison, Condition, Entry, Group, RunsFor, State, SwitchAction, SwitchState,
};

use super::{Ai, Effect, Flip, Loc, Outcome, Program, Quantity, Rank, Rule, Stat, Step, Target, Test};
use crate::game::counters::{Change, Rows};
use crate::roster::{GroupId, owner_bits};
use crate::world::census::{Probe, Probes};

/// An entry flag: the wait of this action has begun.
const BEGUN: u8 = 0x01;
const NEVER: Test = Test { quantity: Quantity::Nothing, group: GroupId::CURRENT, min: 1, max: 1, rank: None, slot: 0 };
const MEMORY: Test = Test { quantity: Quantity::Memory, ..NEVER };
const NO_SUCH_VALUE: &str = "one of its values is none that the game knows";
const NO_SUCH_ACTION: &str = "the game has no such action";

impl Program {
    pub(crate) fn new(scenario: &Scenario<'_>) -> Program {
        let mut probes = Probes::new();
        let rules = scenario.triggers().iter().map(|record| rule(record, &mut probes)).collect();
        Program { rules, probes }
    }
}

fn rule(record: &TriggerRecord, probes: &mut Probes) -> Rule {
    let (mut tests, mut steps, mut begun, mut has_unknown_ids) = (Vec::new(), Vec::new(), 0, false);
    for (slot, stored) in (0..).zip(record.listed_conditions()).filter(|(_, stored)| !stored.is_disabled()) {
        let condition = Entry::<Condition>::meaning_of(stored).kind;
        has_unknown_ids |= matches!(condition, Condition::Raw(_));
        if condition != Condition::Always {
            tests.push(Test { slot, ..test(condition, probes).unwrap_or(NEVER) });
        }
    }
    for (slot, stored) in (0..).zip(record.listed_actions()).filter(|(_, stored)| !stored.is_disabled()) {
        let action = Entry::<Action>::meaning_of(stored).kind;
        has_unknown_ids |= matches!(action, Action::Raw(_));
        if !matches!(action, Action::Comment { .. }) {
            begun |= u64::from(stored.flags & BEGUN) << steps.len();
            steps.push(Step { slot, effect: effect(action, stored).unwrap_or_else(Effect::Void) });
        }
    }
    Rule {
        resume: steps.partition_point(|step| step.slot < record.next_action) as u8,
        tests: tests.into(),
        steps: steps.into(),
        flags: record.flags.get() as u8,
        begun,
        owners: owner_bits(record),
        has_unknown_ids,
    }
}

/// The game reads only the low byte.
fn loc(location: LocationId) -> Result<Loc, &'static str> {
    Some(location.0 as Loc).filter(|&number| number != 0).ok_or("it has no location")
}

/// `None` is a condition that cannot hold.
fn test(condition: Condition, probes: &mut Probes) -> Option<Test> {
    use Condition as C;
    let in_table = |unit: UnitType, quantity: &dyn Fn() -> Quantity| {
        if unit <= UnitType::FACTORIES { quantity() } else { Quantity::Memory }
    };
    let mut units = |unit: UnitType, location, at_most| match unit <= UnitType::FACTORIES {
        true => Quantity::Units { probe: probes.intern(Probe { location, unit }), at_most },
        false => Quantity::Memory,
    };
    let kills = |unit| in_table(unit, &|| Quantity::Counter(Rows::kills(unit)));
    let ranked = |rank, quantity| match quantity {
        Quantity::Memory => Some(MEMORY),
        _ => Some(Test { quantity, rank: Some(rank), ..NEVER }),
    };
    let current = Group::CURRENT_PLAYER;
    match condition {
        C::CountdownTimer { comparator, seconds } => compare(Quantity::Countdown, current, comparator, seconds),
        C::ElapsedTime { comparator, seconds } => compare(Quantity::Elapsed, current, comparator, seconds),
        C::Command { player, unit, comparator, amount } => {
            compare(units(unit, None, comparator == Comparison::AT_MOST), player, comparator, amount)
        }
        C::Bring { player, unit, location, comparator, amount } => {
            let quantity = units(unit, Some(loc(location).ok()?), comparator == Comparison::AT_MOST);
            compare(quantity, player, comparator, amount)
        }
        C::Accumulate { player, comparator, amount, resource } => {
            compare(Quantity::Counter(Rows::resource(resource)?), player, comparator, amount)
        }
        C::Score { player, score, comparator, amount } => {
            compare(Quantity::Counter(Rows::score(score)?), player, comparator, amount)
        }
        C::Kill { player, unit, comparator, amount } => compare(kills(unit), player, comparator, amount),
        C::Deaths { player, unit, comparator, amount } => {
            compare(in_table(unit, &|| Quantity::Counter(Rows::deaths(unit))), player, comparator, amount)
        }
        C::Opponents { player, comparator, amount } => compare(Quantity::Opponents, player, comparator, amount),
        C::Switch { switch, state } => {
            let wanted = [SwitchState::CLEARED, SwitchState::SET].iter().position(|&known| known == state)?;
            compare(Quantity::Switch(switch.0 as u8), current, Comparison::EXACTLY, wanted as u32)
        }
        C::CommandTheMost { unit } => ranked(Rank::Most, units(unit, None, false)),
        C::CommandTheLeast { unit } => ranked(Rank::Least, units(unit, None, false)),
        C::CommandTheMostAt { unit, location } => ranked(Rank::Most, units(unit, Some(loc(location).ok()?), false)),
        C::CommandTheLeastAt { unit, location } => ranked(Rank::Least, units(unit, Some(loc(location).ok()?), false)),
        C::MostKills { unit } => ranked(Rank::Most, kills(unit)),
        C::LeastKills { unit } => ranked(Rank::Least, kills(unit)),
        C::HighestScore { score } => ranked(Rank::Most, Quantity::Counter(Rows::score(score)?)),
        C::LowestScore { score } => ranked(Rank::Least, Quantity::Counter(Rows::score(score)?)),
        C::MostResources { resource } => ranked(Rank::Most, Quantity::Counter(Rows::resource(resource)?)),
        C::LeastResources { resource } => ranked(Rank::Least, Quantity::Counter(Rows::resource(resource)?)),
        C::Memory { .. } | C::MaskedDeaths { .. } => Some(MEMORY),
        C::Always => Some(Test { min: 0, ..NEVER }),
        // Never, Mission Briefing, and ids that the game does not have.
        _ => None,
    }
}

fn compare(quantity: Quantity, group: Group, comparison: Comparison, amount: u32) -> Option<Test> {
    let (min, max) = match comparison {
        Comparison::AT_LEAST => (amount, u32::MAX),
        Comparison::AT_MOST => (0, amount),
        Comparison::EXACTLY => (amount, amount),
        _ => return None,
    };
    // What the player None reads is known only for counters.
    let group = GroupId::new(group).filter(|&group| group != GroupId::NONE || matches!(quantity, Quantity::Counter(_)));
    Some(match group {
        Some(group) if quantity != Quantity::Memory => Test { quantity, group, min, max, ..NEVER },
        _ => MEMORY,
    })
}

fn target(group: Group, unit: UnitType, location: LocationId, count: u8) -> Result<Target, &'static str> {
    let limit = if count == 0 { usize::MAX } else { count.into() };
    Ok(Target { group: GroupId::acted_on(group), unit, location: Some(loc(location)?), limit })
}

fn flip(state: State) -> Flip {
    match state {
        State::ENABLE => Flip::On,
        State::DISABLE => Flip::Off,
        _ => Flip::Toggle,
    }
}

fn ai(script: AiScript) -> Result<Ai, &'static str> {
    Ok(match &script.0 {
        b"Enmy" => Ai::Enemy,
        b"Ally" => Ai::Ally,
        b"Rscu" => Ai::Rescuable,
        b"EnBk" => Ai::EnterBunker,
        b"EnTr" => Ai::EnterTransport,
        b"ExTr" => Ai::ExitTransport,
        &[sign @ (b'+' | b'-'), b'V', b'i', digit @ b'0'..=b'7'] => Ai::Vision(Player(digit - b'0'), sign == b'+'),
        _ => match script.facts().ok_or("the game has no such script")?.runs_for {
            RunsFor::Anyone => Ai::Harmless,
            _ => Ai::Other(script),
        },
    })
}

fn create(
    group: Group,
    unit: UnitType,
    count: u8,
    location: LocationId,
    properties: u32,
) -> Result<Effect, &'static str> {
    if !unit.is(UnitTraits::CREATABLE) {
        return Err("Create Unit cannot make this type");
    }
    Ok(Effect::Create { group: GroupId::acted_on(group), unit, count, location: loc(location)?, properties })
}

/// An error is the reason why the game does nothing.
fn effect(action: Action, stored: &ActionRecord) -> Result<Effect, &'static str> {
    use Action as A;
    let counter =
        |rows, group, modifier, amount| Effect::Counter(rows, GroupId::acted_on(group), Change(modifier, amount));
    Ok(match action {
        A::Victory => Effect::End(Outcome::Victory),
        A::Defeat => Effect::End(Outcome::Defeat),
        A::Draw => Effect::End(Outcome::Draw),
        A::PreserveTrigger => Effect::Preserve,
        A::Wait { duration_ms } => Effect::Wait(duration_ms),
        A::PauseGame | A::UnpauseGame => Effect::Pause(action == A::PauseGame),
        A::PauseTimer | A::UnpauseTimer => Effect::PauseCountdown(action == A::PauseTimer),
        A::DisableDebugMode | A::EnableDebugMode => Effect::Unskippable(action == A::DisableDebugMode),
        A::Transmission { location, modifier, duration_ms, sound_ms, .. } => {
            loc(location).map(|_| Effect::Transmission(modifier.apply(sound_ms, duration_ms)))?
        }
        A::TalkingPortrait { duration_ms, .. } => Effect::Portrait(duration_ms),
        A::CenterView { location } => loc(location).map(|_| Effect::CenterView)?,
        A::MinimapPing { location } => loc(location).map(|_| Effect::Show)?,
        A::PlayWav { .. } | A::DisplayText { .. } => Effect::Show,
        A::SetMissionObjectives { .. } => Effect::Objectives,
        A::SetNextScenario { .. } => Effect::NextScenario,
        A::LeaderboardControl { .. }
        | A::LeaderboardControlAtLocation { .. }
        | A::LeaderboardResources { .. }
        | A::LeaderboardKills { .. }
        | A::LeaderboardPoints { .. }
        | A::LeaderboardGoalControl { .. }
        | A::LeaderboardGoalControlAtLocation { .. }
        | A::LeaderboardGoalResources { .. }
        | A::LeaderboardGoalKills { .. }
        | A::LeaderboardGoalPoints { .. }
        | A::LeaderboardGreed { .. } => Effect::Leaderboard,
        A::MuteUnitSpeech | A::UnmuteUnitSpeech | A::LeaderboardComputerPlayers { .. } | A::Comment { .. } => {
            Effect::Cosmetic
        }
        A::SetSwitch { switch, state } => {
            let flip = match state {
                SwitchAction::SET => Flip::On,
                SwitchAction::CLEAR => Flip::Off,
                SwitchAction::TOGGLE => Flip::Toggle,
                SwitchAction::RANDOMIZE => Flip::Random,
                _ => return Err(NO_SUCH_VALUE),
            };
            Effect::Switch(u8::try_from(switch.0).or(Err("there are only 256 switches"))?, flip)
        }
        A::SetCountdownTimer { modifier, seconds } => Effect::Countdown(Change(modifier, seconds)),
        A::SetResources { player, modifier, amount, resource } => {
            counter(Rows::resource(resource).ok_or(NO_SUCH_VALUE)?, player, modifier, amount)
        }
        A::SetScore { player, modifier, amount, score } => {
            let (rows, share) = Rows::score_shares(score, amount).ok_or(NO_SUCH_VALUE)?;
            counter(rows, player, modifier, share)
        }
        A::SetDeaths { unit: UnitType::ANY_UNIT, .. } => return Err("the deaths of Any unit cannot be written"),
        A::SetDeaths { player, unit, modifier, amount }
            if unit <= UnitType::FACTORIES && GroupId::new(player).is_some() =>
        {
            counter(Rows::deaths(unit), player, modifier, amount)
        }
        A::SetDeaths { .. } | A::SetMaskedDeaths { .. } | A::SetMemory { .. } => Effect::Memory,
        A::SetAllianceStatus { player, alliance_status } => {
            let known = matches!(alliance_status, Alliance::ALLY | Alliance::ALLIED_VICTORY);
            Effect::Alliance(GroupId::acted_on(player), if known { alliance_status } else { Alliance::ENEMY })
        }
        A::RunAiScript { ai_script } => Effect::Ai(ai(ai_script)?, None),
        A::RunAiScriptAtLocation { ai_script, location } => Effect::Ai(ai(ai_script)?, Some(loc(location)?)),
        // The two share their code in the game, so the plain one reads the property slot too.
        A::CreateUnit { player, unit, amount, location }
        | A::CreateUnitWithProperties { player, unit, amount, location, .. } => {
            create(player, unit, amount, location, stored.argument.get())?
        }
        A::KillUnit { player, unit } | A::RemoveUnit { player, unit } => {
            Effect::Remove(Target { group: GroupId::acted_on(player), unit, location: None, limit: usize::MAX })
        }
        A::KillUnitAtLocation { player, unit, amount, location }
        | A::RemoveUnitAtLocation { player, unit, amount, location } => {
            Effect::Remove(target(player, unit, location, amount)?)
        }
        A::MoveUnit { player, unit, amount, location, destination } => {
            Effect::Move(target(player, unit, location, amount)?, loc(destination)?)
        }
        A::Order { player, unit, location, destination, order } => {
            Effect::Order(target(player, unit, location, 0)?, loc(destination)?, order)
        }
        A::MoveLocation { player, unit, searched, moved } => {
            Effect::MoveLocation(target(player, unit, searched, 1)?, loc(moved)?)
        }
        A::GiveUnits { player, target_player, unit, amount, location } => {
            let recipient: Option<Player> = match target_player {
                Group::CURRENT_PLAYER => None,
                _ => Some(target_player.player().ok_or("units can be given only to one player, not to a group")?),
            };
            Effect::Give(target(player, unit, location, amount)?, recipient)
        }
        A::SetInvincibility { player, unit, location, state } => {
            Effect::Invincible(target(player, unit, location, 0)?, flip(state))
        }
        A::SetDoodadState { player, unit, location, state } => {
            Effect::Doodad(target(player, unit, location, 1)?, flip(state))
        }
        A::ModifyUnitHitPoints { player, unit, percent, amount, location } => {
            Effect::Modify(target(player, unit, location, amount)?, Stat::HitPoints, percent)
        }
        A::ModifyUnitEnergy { player, unit, percent, amount, location } => {
            Effect::Modify(target(player, unit, location, amount)?, Stat::Energy, percent)
        }
        A::ModifyUnitShieldPoints { player, unit, percent, amount, location } => {
            Effect::Modify(target(player, unit, location, amount)?, Stat::Shields, percent)
        }
        A::ModifyUnitResourceAmount { player, amount, unit_count, location } => {
            Effect::Modify(target(player, UnitType::ANY_UNIT, location, unit_count)?, Stat::Resources, amount)
        }
        A::ModifyUnitHangarCount { player, unit, amount, unit_count, location } => {
            Effect::Modify(target(player, unit, location, unit_count)?, Stat::Hangar, amount)
        }
        _ => return Err(NO_SUCH_ACTION),
    })
}

/// The enums of conditions and actions may grow, so the compiler does not ask for an arm for each row. These tests do.
#[cfg(test)]
mod tests {
    use star_edit_chk::ConditionRecord;
    use star_edit_triggers::Statement;
    use star_edit_triggers::table::List;

    use super::*;

    /// The player and mask of a plain record, of a masked one and of one that addresses the game's memory.
    const VARIANTS: [(u32, u16); 3] = [(0, 0), (0, 0x4353), (1_000_000, 0)];

    #[test]
    fn every_condition_of_the_table_has_a_test() {
        for row in List::Conditions.rows() {
            let records = VARIANTS.into_iter().flat_map(|(player, mask)| {
                (0..4).map(move |comparison| ConditionRecord {
                    id: row.id(),
                    player: player.into(),
                    mask: mask.into(),
                    location: 1.into(),
                    comparison,
                    ..ConditionRecord::default()
                })
            });
            let conditions = records.map(|record| Entry::<Condition>::meaning_of(&record).kind);
            let mut of_row = conditions.filter(|condition| condition.row() == Some(row));
            let can_hold = of_row.any(|condition| test(condition, &mut Probes::new()).is_some());
            assert_eq!(can_hold, !matches!(row.key(), "never" | "mission_briefing"), "{}", row.key());
        }
    }

    #[test]
    fn every_action_of_the_table_has_an_effect() {
        for row in List::Actions.rows() {
            let is_known = VARIANTS.into_iter().any(|(player, mask)| {
                let record =
                    ActionRecord { id: row.id(), player: player.into(), mask: mask.into(), ..Default::default() };
                let action = Entry::<Action>::meaning_of(&record).kind;
                action.row() == Some(row) && effect(action, &record) != Err(NO_SUCH_ACTION)
            });
            assert!(is_known, "{}", row.key());
        }
    }
}
