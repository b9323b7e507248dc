//! A map's triggers at a glance: how it is won and lost, its families of similar triggers, and who uses each switch,
//! counter and location.

mod families;
mod page;
mod uses;

use star_edit_chk::{Player, SlotType, TriggerList, TriggerRecord};
use star_edit_triggers::{Action, BriefingAction, Condition, Group, Printer, Trigger, TriggerFlags};

use self::page::{Line, Section, in_quotes, ranges, tidy};
use self::uses::{Subject, Uses};
use crate::Map;

/// The characters that are shown of the objectives, and of the conditions of one ending.
const OBJECTIVES_LENGTH: usize = 240;
const CONDITIONS_LENGTH: usize = 300;

/// A trigger that is in force, without its disabled entries.
struct Live<'a> {
    index: usize,
    record: &'a TriggerRecord,
    owners: Vec<Group>,
    conditions: Vec<Condition>,
    actions: Vec<Action>,
    is_preserved: bool,
    is_hyper: bool,
}

impl<'a> Live<'a> {
    /// Reads a record, unless it is switched off or does nothing.
    fn read(index: usize, record: &'a TriggerRecord) -> Option<Self> {
        let trigger = Trigger::<Action>::meaning_of(record);
        let conditions: Vec<Condition> =
            trigger.conditions.iter().filter(|entry| !entry.disabled).map(|entry| entry.kind).collect();
        let actions: Vec<Action> =
            trigger.actions.iter().filter(|entry| !entry.disabled).map(|entry| entry.kind).collect();
        let is_off = trigger.flags.contains(TriggerFlags::DISABLED)
            || conditions.contains(&Condition::Never)
            || !trigger.owners.iter().any(|owner| owner.runs_triggers());
        if is_off || actions.iter().all(|&action| is_bookkeeping(action)) {
            return None;
        }
        let is_preserved = trigger.is_preserved();
        let is_hyper = trigger.is_hyper();
        Some(Self { index, record, owners: trigger.owners, conditions, actions, is_preserved, is_hyper })
    }

    /// Its conditions with their arguments.
    fn condition_lines(&self, printer: &Printer<'_>) -> Vec<String> {
        let enabled = self.record.listed_conditions().iter().filter(|condition| !condition.is_disabled());
        enabled.map(|condition| printer.condition_line(condition).replace('"', "")).collect()
    }

    /// What its author called it, or else what it says.
    fn label(&self, map: &Map) -> Option<String> {
        let comments = self.actions.iter().filter_map(|action| match *action {
            Action::Comment { text } => Some(text),
            _ => None,
        });
        let sayings = self.actions.iter().filter_map(|action| match *action {
            Action::DisplayText { text, .. } | Action::Transmission { text, .. } => Some(text),
            _ => None,
        });
        let mut texts = comments.chain(sayings).take(3).map(|text| tidy(&map.scenario.text(text), usize::MAX));
        texts.find(|text| !text.is_empty()).map(|text| in_quotes(&text))
    }
}

fn is_bookkeeping(action: Action) -> bool {
    matches!(action, Action::Comment { .. } | Action::PreserveTrigger)
}

/// Owners in short, as in `P1, P2, Force 2`.
fn owner_names(owners: impl IntoIterator<Item = Group>) -> String {
    let name = |owner: Group| match owner.player() {
        Some(player) => format!("P{}", player.index() + 1),
        None => owner.to_string(),
    };
    owners.into_iter().map(name).collect::<Vec<_>>().join(", ")
}

impl Map {
    /// Explains some triggers, given by their indices in rising order, as plain text of at most `most_bytes`.
    ///
    /// It tells how the map is won and lost, groups similar triggers into families, and lists who sets and reads each
    /// switch, counter and location. Where that is too much, it keeps what is used most and counts the rest. The text
    /// has no control character but the line feed, and stays within the limit as a JSON string too.
    ///
    /// ```
    /// # use star_edit_map::{Map, chk::Tileset};
    /// let mut map = Map::blank(Tileset::JUNGLE, 64, 64)?;
    /// let text = r#"Trigger("Player 1"){ Conditions: Elapsed Time(At least, 60); Actions: Victory(); }"#;
    /// map.edit(|editor| editor.add_trigedit(text))?;
    /// assert!(map.trigger_overview(0..1, 8192).contains("0 (P1): Victory when Elapsed Time(At least, 60)"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trigger_overview(&self, indices: impl IntoIterator<Item = usize>, most_bytes: usize) -> String {
        let records = self.scenario.triggers();
        let chosen: Vec<usize> = indices.into_iter().filter(|&index| index < records.len()).collect();
        let live: Vec<Live> = chosen.iter().filter_map(|&index| Live::read(index, &records[index])).collect();
        let printer = self.printer(TriggerList::Triggers);
        let uses = Uses::of(&live);
        let sections = vec![
            Section::new("Endings", "endings", 3, self.endings(&live, &uses, &printer)),
            families::section(self, &live, &printer),
            uses.switches(self),
            uses.counters(self),
            uses.locations(self),
        ];
        page::lay_out(self.introduction(chosen.len(), &live), sections, most_bytes)
    }

    fn introduction(&self, chosen: usize, live: &[Live]) -> Vec<String> {
        let total = self.scenario.triggers().len();
        let mut count =
            if chosen == total { format!("Triggers: {total}") } else { format!("Triggers: {chosen} of {total}") };
        if live.len() < chosen {
            count += &format!(", {} of them switched off or idle", chosen - live.len());
        }
        let mut lines =
            vec![format!("{count}. The numbers below are their indices, from 0; +9 means nine more."), self.line_up()];
        if let Some(objectives) = self.objectives(live) {
            lines.push(format!("Objectives: {objectives}"));
        }
        if !live.iter().any(|trigger| trigger.actions.contains(&Action::Victory)) {
            lines.push("None of these triggers gives a Victory.".to_owned());
        }
        lines
    }

    /// Who plays, force by force.
    fn line_up(&self) -> String {
        let mut sides: Vec<(String, Vec<Group>)> = Vec::new();
        for player in Player::slots() {
            let role = match self.scenario.slot_type(player) {
                SlotType::HUMAN => "human",
                SlotType::COMPUTER => "computer",
                SlotType::RESCUE_PASSIVE => "rescuable",
                SlotType::NEUTRAL => "neutral",
                _ => continue,
            };
            let side = match self.scenario.force_of(player) {
                Some(force) => format!("{role} in {force}"),
                None => role.to_owned(),
            };
            match sides.iter_mut().find(|(known, _)| *known == side) {
                Some((_, members)) => members.push(player.into()),
                None => sides.push((side, vec![player.into()])),
            }
        }
        let sides: Vec<String> =
            sides.into_iter().map(|(side, members)| format!("{} {side}", owner_names(members))).collect();
        format!("Players: {}.", if sides.is_empty() { "none".to_owned() } else { sides.join("; ") })
    }

    /// The first objectives that the briefing or a trigger gives.
    fn objectives(&self, live: &[Live]) -> Option<String> {
        let briefed =
            self.scenario.briefings().iter().flat_map(|record| Trigger::<BriefingAction>::meaning_of(record).actions);
        let briefed = briefed.filter_map(|entry| match entry.kind {
            BriefingAction::MissionObjectives { text } => Some(text),
            _ => None,
        });
        let played = live.iter().flat_map(|trigger| &trigger.actions).filter_map(|action| match *action {
            Action::SetMissionObjectives { text } => Some(text),
            _ => None,
        });
        let text = briefed.chain(played).next()?;
        Some(tidy(&self.scenario.text(text), OBJECTIVES_LENGTH)).filter(|text| !text.is_empty())
    }

    /// One line for each trigger that ends the game, Victories and Defeats by turns so that both are shown.
    fn endings<'a>(
        &'a self,
        live: &'a [Live],
        uses: &'a Uses,
        printer: &'a Printer,
    ) -> impl ExactSizeIterator<Item = Line> {
        const ENDINGS: [(Action, &str); 3] =
            [(Action::Victory, "Victory"), (Action::Defeat, "Defeat"), (Action::Draw, "Draw")];
        let mut endings = Vec::new();
        for (action, name) in ENDINGS {
            let triggers = live.iter().filter(|trigger| trigger.actions.contains(&action));
            endings.extend(triggers.enumerate().map(|(turn, trigger)| (turn, name, trigger)));
        }
        let mut ranked: Vec<_> = endings.into_iter().enumerate().collect();
        ranked.sort_by_key(|&(_, (turn, ..))| turn);
        ranked.into_iter().map(move |(position, (_, name, trigger))| Line {
            position,
            text: self.ending(name, trigger, uses, printer),
        })
    }

    fn ending(&self, name: &str, trigger: &Live, uses: &Uses, printer: &Printer) -> String {
        let mut conditions = trigger.condition_lines(printer);
        for (line, &condition) in conditions.iter_mut().zip(&trigger.conditions) {
            let setters = Subject::read_by(condition).map_or(&[][..], |subject| uses.setters(subject));
            if !setters.is_empty() {
                *line += &format!(" [set by {}]", ranges(setters));
            }
        }
        let when = if conditions.is_empty() { "Always()".to_owned() } else { conditions.join(" and ") };
        let owners = owner_names(trigger.owners.iter().copied());
        let mut text = format!("{} ({owners}): {name} when {}", trigger.index, tidy(&when, CONDITIONS_LENGTH));
        if let Some(label) = trigger.label(self) {
            text += &format!("; {label}");
        }
        for action in &trigger.actions {
            if let Action::SetNextScenario { scenario: next } = *action {
                return format!("{text}; next map {}", in_quotes(&self.scenario.text(next)));
            }
        }
        text
    }
}
