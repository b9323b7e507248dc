//! Who is in the game, who is allied with whom, and whom a group means.

use star_edit_chk::{Force, ForceFlags, Player, Scenario, SlotType, TriggerRecord};
use star_edit_triggers::{Alliance, Group};

use crate::player_set::PlayerSet;

/// One of the game's 27 player groups, or the empty group that stands in for any other number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GroupId(u8);

const GROUPS: usize = 27;

impl GroupId {
    /// In a table of counters this reads past Player 12, into the next row.
    pub(crate) const NONE: GroupId = GroupId(12);
    pub(crate) const CURRENT: GroupId = GroupId(13);
    const NOBODY: GroupId = GroupId(22);

    pub(crate) fn new(group: Group) -> Option<GroupId> {
        (group.0 < GROUPS as u32).then_some(GroupId(group.0 as u8))
    }

    /// The group as the subject of an action, where None and unknown numbers mean nobody.
    pub(crate) fn acted_on(group: Group) -> GroupId {
        GroupId::new(group).filter(|&group| group != GroupId::NONE).unwrap_or(GroupId::NOBODY)
    }

    /// Whether it names one player, who is then meant even when out of the game.
    pub(crate) fn is_one_player(self) -> bool {
        self.0 <= GroupId::CURRENT.0
    }

    /// Whether the members depend on alliances.
    pub(crate) fn follows_alliances(self) -> bool {
        matches!(self.0, 14..=16 | 26)
    }
}

/// The players of a game and their alliances: at the start when made by [`Roster::new`], and as play has left them when
/// taken from a [`Game`](crate::Game).
#[derive(Clone, Debug)]
pub struct Roster {
    humans: PlayerSet,
    computers: PlayerSet,
    rescuable: PlayerSet,
    /// Neutral slots, which also run triggers.
    bystanders: PlayerSet,
    out: PlayerSet,
    forces: [PlayerSet; 4],
    stances: [[Alliance; 12]; 12],
    groups: [[PlayerSet; GROUPS]; 8],
    opponents: [PlayerSet; 8],
    /// For each player, the others whose sight an AI script has given it.
    vision: [PlayerSet; 8],
}

impl Roster {
    /// The slots that the map offers to humans.
    pub fn human_slots(scenario: &Scenario<'_>) -> PlayerSet {
        PlayerSet::SLOTS.filter(|slot| matches!(scenario.slot_type(slot), SlotType::HUMAN | SlotType::HUMAN_OCCUPIED))
    }

    /// The start of a game in which `humans` take their slots, and the other human slots stay empty.
    pub fn new(scenario: &Scenario<'_>, humans: PlayerSet) -> Roster {
        let slots = |types: &[SlotType]| PlayerSet::SLOTS.filter(|slot| types.contains(&scenario.slot_type(slot)));
        let mut roster = Roster {
            humans: humans & Roster::human_slots(scenario),
            computers: slots(&[SlotType::COMPUTER, SlotType::COMPUTER_GAME]),
            rescuable: slots(&[SlotType::RESCUE_PASSIVE]),
            bystanders: slots(&[SlotType::NEUTRAL, SlotType::UNUSED]),
            out: PlayerSet::EMPTY,
            forces: [0, 1, 2, 3].map(|n| PlayerSet::SLOTS.filter(|slot| scenario.force_of(slot) == Some(Force(n)))),
            stances: [[Alliance::ENEMY; 12]; 12],
            groups: [[PlayerSet::EMPTY; GROUPS]; 8],
            opponents: [PlayerSet::EMPTY; 8],
            vision: [PlayerSet::EMPTY; 8],
        };
        for player in PlayerSet::EVERYONE.iter() {
            roster.join(
                PlayerSet::of(player),
                PlayerSet::of(player) | PlayerSet::of(Player::PLAYER_12),
                Alliance::ALLY,
            );
        }
        for computer in roster.computers.iter() {
            roster.join(PlayerSet::of(computer), roster.computers.without(computer), Alliance::ALLIED_VICTORY);
        }
        roster.join(roster.rescuable | roster.bystanders, PlayerSet::EVERYONE, Alliance::ALLY);
        for (number, force) in (0..).zip(roster.forces) {
            let (flags, team) = (scenario.force_flags(Force(number)), force & roster.humans);
            if flags.contains(ForceFlags::ALLIED) {
                let together = flags.contains(ForceFlags::ALLIED_VICTORY);
                roster.join(team, team, if together { Alliance::ALLIED_VICTORY } else { Alliance::ALLY });
            }
        }
        roster.regroup();
        roster
    }

    /// The players who run triggers: humans and computers who are neither defeated nor gone, and rescuable and neutral
    /// slots.
    pub fn active(&self) -> PlayerSet {
        (self.humans | self.computers | self.rescuable | self.bystanders) - self.out
    }

    /// The active humans.
    pub fn humans(&self) -> PlayerSet {
        self.humans - self.out
    }

    /// The active computers.
    pub fn computers(&self) -> PlayerSet {
        self.computers - self.out
    }

    /// The slots whose units join a human who comes near.
    pub fn rescuable(&self) -> PlayerSet {
        self.rescuable
    }

    /// How `from` regards `to`. The reverse may differ.
    pub fn stance(&self, from: Player, to: Player) -> Alliance {
        self.stances.get(from.index()).and_then(|row| row.get(to.index())).copied().unwrap_or(Alliance::ENEMY)
    }

    /// Whom `group` means in a trigger that runs for `current`.
    pub fn members(&self, group: Group, current: Player) -> PlayerSet {
        self.groups.get(current.index()).map_or(PlayerSet::EMPTY, |groups| groups[GroupId::acted_on(group).0 as usize])
    }

    /// The players whom the Opponents condition counts for `player`.
    pub fn opponents(&self, player: Player) -> PlayerSet {
        self.opponents.get(player.index()).copied().unwrap_or_default()
    }

    /// The players who get a copy of a trigger or briefing, in ascending order. One whom two owners name comes twice.
    pub fn runners(&self, trigger: &TriggerRecord) -> Vec<Player> {
        let owners = owner_bits(trigger);
        self.active().iter().flat_map(|player| std::iter::repeat_n(player, self.copies(owners, player))).collect()
    }

    /// The players through whose units `player` can see. Humans are taken to share their sight when they need to.
    pub(crate) fn eyes_of(&self, player: Player) -> PlayerSet {
        let own = if self.humans().contains(player) { self.humans() } else { PlayerSet::of(player) };
        own | self.vision.get(player.index()).copied().unwrap_or_default()
    }

    pub(crate) fn set_vision(&mut self, player: Player, other: Player, is_on: bool) {
        if let Some(vision) = self.vision.get_mut(player.index()) {
            *vision = if is_on { *vision | PlayerSet::of(other) } else { vision.without(other) };
        }
    }

    pub(crate) fn copies(&self, owners: u32, player: Player) -> usize {
        let force = self.forces.iter().position(|force| force.contains(player));
        let naming = 1 << player.0 | 1 << Group::ALL_PLAYERS.0 | force.map_or(0, |n| 1u32 << Group::FORCE_1.0 << n);
        (owners & naming).count_ones() as usize
    }

    /// The active humans and computers: those who can win or lose.
    pub(crate) fn contenders(&self) -> PlayerSet {
        self.humans() | self.computers()
    }

    pub(crate) fn group(&self, group: GroupId, current: Player) -> PlayerSet {
        self.groups[current.index()][usize::from(group.0)]
    }

    /// Whether a human took the slot, even one who is out by now.
    pub(crate) fn is_human_slot(&self, player: Player) -> bool {
        self.humans.contains(player)
    }

    pub(crate) fn is_hostile(&self, from: Player, to: Player) -> bool {
        self.stance(from, to) == Alliance::ENEMY
    }

    pub(crate) fn remove(&mut self, player: Player) {
        self.out |= PlayerSet::of(player);
        self.regroup();
    }

    pub(crate) fn make_rescuable(&mut self, player: Player) {
        self.computers = self.computers.without(player);
        self.bystanders = self.bystanders.without(player);
        self.rescuable |= PlayerSet::of(player);
        self.join(PlayerSet::of(player), PlayerSet::EVERYONE, Alliance::ALLY);
        self.regroup();
    }

    /// Set Alliance Status. Allied victory is one setting per player, so it spreads to all of that player's allies.
    pub(crate) fn set_stance(&mut self, from: Player, others: PlayerSet, stance: Alliance) {
        let before = self.stances[from.index()];
        let row = &mut self.stances[from.index()];
        for other in others.without(from).iter() {
            row[other.index()] = stance;
        }
        if stance != Alliance::ENEMY && stance != row[from.index()] {
            row.iter_mut().filter(|old| **old != Alliance::ENEMY).for_each(|old| *old = stance);
        }
        if *row != before {
            self.regroup();
        }
    }

    /// Sets the stances between two sets of players, both ways.
    fn join(&mut self, these: PlayerSet, those: PlayerSet, stance: Alliance) {
        for (a, b) in these.iter().flat_map(|a| those.iter().map(move |b| (a.index(), b.index()))) {
            self.stances[a][b] = stance;
            self.stances[b][a] = stance;
        }
    }

    fn win_together(&self, a: Player, b: Player) -> bool {
        self.stance(a, b) == Alliance::ALLIED_VICTORY && self.stance(b, a) == Alliance::ALLIED_VICTORY
    }

    fn regroup(&mut self) {
        let (active, contenders) = (self.active(), self.contenders());
        for current in Player::slots() {
            let others = active.without(current);
            let regarded = |stance| others.filter(|other| self.stance(current, other) == stance);
            self.groups[current.index()] = std::array::from_fn(|number| match Group(number as u32) {
                Group(..=12) => PlayerSet::of(Player(number as u8)),
                Group::CURRENT_PLAYER => PlayerSet::of(current),
                Group::FOES => regarded(Alliance::ENEMY),
                Group::ALLIES => regarded(Alliance::ALLIED_VICTORY),
                Group::NEUTRAL_PLAYERS => regarded(Alliance::ALLY),
                Group::ALL_PLAYERS => active | (PlayerSet::EVERYONE - PlayerSet::SLOTS),
                Group::FORCE_1 | Group::FORCE_2 | Group::FORCE_3 | Group::FORCE_4 => {
                    self.forces[number - Group::FORCE_1.0 as usize] & active
                }
                Group::NON_ALLIED_VICTORY_PLAYERS => others.filter(|other| !self.win_together(current, other)),
                _ => PlayerSet::EMPTY,
            });
            let team = contenders.filter(|other| other == current || self.win_together(current, other));
            let is_outsider = |other| team.without(other).iter().any(|member| !self.win_together(member, other));
            self.opponents[current.index()] = if contenders.contains(current) {
                contenders.without(current).filter(is_outsider)
            } else {
                PlayerSet::EMPTY
            };
        }
    }
}

pub(crate) fn owner_bits(trigger: &TriggerRecord) -> u32 {
    trigger.owners.iter().rev().fold(0, |bits, &owns| bits << 1 | u32::from(owns != 0))
}
