//! The keys of a campaign file. Their comments are published, in the JSON Schema and in the manual.

mod pieces;
mod step;
pub(crate) mod table;
pub(crate) mod value;

use serde_json::json;

pub(crate) use self::pieces::{Boss, BossStage, Console, Revive, Shop, Teleporter};
pub(crate) use self::step::Step;
use self::table::{Fields, Key, Table, tables};
use self::value::{ByName, Count, Definitions, Listing, Node, Raw, Reader, Value};
use crate::source::{Span, Text};

tables! {
    /// The top level of `campaign.toml`.
    Campaign = "campaign" {
        /// The campaign's name.
        title: Option<Text>,
        /// What it is about, for the report.
        description: Option<Text>,
        /// Most sound in all missions together, such as `20 MB`. Default: 100 MB.
        audio_budget: Option<Text>,
        /// Difficulty levels by name. `easy`, `normal` and `hard` exist already and can be adjusted.
        difficulty: ByName<Difficulty>,
        /// The missions in order: each a `[[mission]]` table, or the name of a file that holds one mission's keys.
        mission: Vec<Entry>,
        ..shared: Shared
    }

    /// Keys that the campaign gives to every mission, and that a mission can add to or override.
    Shared = "shared" {
        /// Version of this format. Default: 1.
        format: Option<Count>,
        /// The land: `auto`, a layout or `blank`, each with an optional tileset and size in tiles, such as
        /// `highlands jungle 128x96`; or a map file or template. Default: `blank badlands 96x96`, which is flat.
        map: Option<Text>,
        /// Varies generated land. Default: the campaign's seed, or 1, plus the number of missions before this one.
        seed: Option<Count>,
        /// Characters and named things: `Name = "unit"`.
        cast: ByName<Character>,
        /// Who takes part: `name = "race"`. `player`, `enemy`, `ally`, `captives` and `neutral` exist already.
        sides: ByName<Side>,
        /// What the player starts with, such as `400 minerals, 100 gas`. Default: 250 minerals if the player has a base.
        resources: Option<Listing>,
        /// New names for whole unit types: `civilian = "Colonist"`.
        names: ByName<Text>,
        /// The language that the texts are written in, such as `de` or `ko`. Generated words follow it. Default: `en`.
        language: Option<Text>,
        /// Your own wording of generated phrases: `objective = "Orders: {text}"`.
        phrases: ByName<Text>,
        /// Whole numbers that steps change and conditions test, with their first values: `lives = 3`. Each mission starts afresh.
        variables: ByName<Count>,
        /// The most people who play together, 1 to 7. Any fewer can play too. Default: 1.
        humans: Option<Count>,
    }

    /// One mission. It needs an `archetype`, a `win`, a `boss`, a `phase` or an `ending`.
    Mission = "mission" {
        /// The mission's name.
        title: Text,
        /// Shown in the game's map list.
        description: Option<Text>,
        /// A short name, by which `next` and `like` refer to this mission.
        id: Option<Text>,
        /// The `id` of the mission that follows a victory, or `end`. Default: the next in the list that is no variant of this one.
        next: Option<Text>,
        /// The `id` of a mission that this one varies. It has every key of that one which it does not give itself.
        like: Option<Text>,
        /// Lines spoken in the briefing room: `Name: text`, or plain text for narration.
        briefing: Vec<Line>,
        /// Land to generate from regions and links, instead of a `map`.
        land: Option<Land>,
        /// Names for places: `ford = "halfway"`. Defining `start` or `enemy` moves that side's home.
        places: ByName<Place>,
        /// Ready-made bases with workers, resources and, for computers, a town AI.
        base: Vec<Base>,
        /// The player's units at the start, such as `6 marine, 2 medic`.
        army: Option<Listing>,
        /// Other units and buildings on the map, such as `4 enemy hydralisk at ford`.
        units: Vec<Units>,
        /// The only fighting units that the player may train, with those that morph into them. Workers, supply and buildings stay available.
        allow: Option<Listing>,
        /// Units, buildings, upgrades and abilities that the player may not have.
        forbid: Option<Listing>,
        /// Abilities and upgrades that the player has from the start, such as `stim packs, 2 terran infantry armor`.
        researched: Option<Listing>,
        /// The scene between the winning move and the victory screen.
        debrief: Vec<Step>,
        /// Victories that have a debrief or a next mission of their own.
        ending: Vec<Ending>,
        /// What the top of the screen shows: a variable, `kills`, `minerals` or `gas`.
        leaderboard: Option<Leaderboard>,
        /// Characters of the player's who come back after dying.
        revive: Vec<Revive>,
        /// Further parts of the mission, each begun when the one before is won.
        phase: Vec<Phase>,
        /// Your own triggers: TrigEdit or JSON text, the name of a `.txt` or `.json` file, or a table in the JSON shape.
        /// They can use the mission's places by name.
        triggers: Vec<Raw>,
        /// Keep the base map's own triggers, except the three melee ones. Default: they are dropped.
        keep_triggers: Option<bool>,
        /// Keep the base map's unit names, statistics, costs and research. Default: they go if its triggers go.
        keep_settings: Option<bool>,
        ..shared: Shared
        ..own: Phase
    }

    /// A mission's own goal is its first phase, so both have these keys. A mission's defeats, goals and scenes last
    /// throughout; a phase's last as long as it does.
    Phase = "phase" {
        /// `destroy_all`, `survive`, `escort`, `hero_only`, `hunt`, `gather`, `rescue`, `hold`, `assassination`, `puzzle`
        /// or `defend_counter`. It supplies a goal, defeats and whatever they need on the map.
        archetype: Option<Text>,
        /// How long to survive or hold; in the other archetypes, a time limit.
        time: Option<Text>,
        /// What must not be lost, such as `command center`. Placed at the start if it is not on the map.
        protect: Option<Listing>,
        /// Cast members who fight for the player and must live. Placed at the start if they are not on the map.
        hero: Option<Listing>,
        /// Who is escorted, such as `Oake` or `3 civilian`.
        vip: Option<Text>,
        /// Where the VIP or hero must get to.
        destination: Option<Text>,
        /// Who or what must die.
        target: Option<Listing>,
        /// Who or what must be found, in a hunt.
        find: Option<Text>,
        /// Who must be freed, such as `4 civilian`.
        captives: Option<Listing>,
        /// Where the target or the captives are, or the place to hold.
        place: Option<Text>,
        /// What must be in stock, such as `3000 minerals, 500 gas`.
        gather: Option<Listing>,
        /// The places of a puzzle, in the right order.
        sequence: Vec<Text>,
        /// Places of a puzzle that are always wrong.
        decoys: Vec<Text>,
        /// The mandatory goal. It replaces the archetype's; give only `text` to reword that one.
        win: Option<Outcome>,
        /// Ways to lose, besides the archetype's. With none at all, the player loses with the base, or else with the army.
        lose: Vec<Outcome>,
        /// Optional goals.
        goal: Vec<Goal>,
        /// The scene that opens the mission or phase.
        intro: Vec<Step>,
        /// Scenes that play when something happens.
        scene: Vec<Scene>,
        /// Attacks. They stop when the mandatory goal that they stand beside is met.
        wave: Vec<Wave>,
        /// Enemies with several stages. With no other goal, the goal is to kill them.
        boss: Vec<Boss>,
        /// Beacons that play a scene.
        console: Vec<Console>,
        /// Beacons that move units.
        teleporter: Vec<Teleporter>,
        /// Beacons at which something is bought.
        shop: Vec<Shop>,
    }

    /// A character or a named thing. On the map it is the hero form of its unit, under its own name.
    Character = "character" or unit {
        /// The unit, which also gives the portrait.
        unit: Text,
        /// Hit points.
        hp: Option<Count>,
        /// Shield points.
        shields: Option<Count>,
        /// Armour.
        armor: Option<Count>,
        /// A voice of the speech program, such as `en_US-john-medium`. Default: one is handed out.
        voice: Option<Text>,
        /// How high and fast the speech program's voice is, from 70 to 140 percent.
        pitch: Option<Count>,
        /// What the spoken or recorded lines are sent through: `radio`, `alien` or `none`.
        effect: Option<Text>,
    }

    /// A side. Each keeps its player slot and colour through the campaign.
    Side = "side" or race {
        /// `terran`, `zerg` or `protoss`. Default: that of its first unit.
        race: Option<Text>,
        /// `enemy`, `ally`, or `captive` (joins the player when approached). Default for a new side: `enemy`.
        role: Option<Text>,
        /// The name of its force.
        title: Option<Text>,
        /// Such as `red`, `blue`, `teal`, `purple`, `orange`, `brown`, `white` or `yellow`.
        color: Option<Text>,
        /// Its force, 1 to 4. Default: 1 for the player, 2 for enemies, 3 for allies, 4 for captives.
        force: Option<Count>,
        /// Other enemies that this enemy is at war with.
        fights: Vec<Text>,
    }

    /// A difficulty level. Numbers are percentages of what the missions say.
    Difficulty = "difficulty" {
        /// Units in each wave. Easy 70, hard 130.
        wave_size: Option<Count>,
        /// How often waves come, and how many. Easy 80, hard 125.
        wave_rate: Option<Count>,
        /// Time limits that lose the mission. Easy 130, hard 80.
        time_limits: Option<Count>,
        /// The player's starting resources. Easy 150, hard 75.
        resources: Option<Count>,
        /// The enemy's town AI, by one step: `gentler` (easy), `same` or `fiercer` (hard).
        ai: Option<Text>,
    }

    /// Land that is generated to a description. Its regions and links are places.
    Land = "land" {
        /// Such as `jungle` (the default), `badlands`, `desert` or `installation`.
        tileset: Option<Text>,
        /// In tiles, 64 to 256 a side. Default: `96x96`.
        size: Option<Text>,
        /// Default: the mission's `seed`.
        seed: Option<Count>,
        /// What lies between the regions: `open` (the default), `cliffs` or `water`.
        surroundings: Option<Text>,
        /// The parts of the land, by name. One called `start`, `enemy` or after another side is that side's home.
        regions: ByName<Region>,
        /// Such as `ramp from start to south-west` or `ford: bridge from town to farm`.
        links: Vec<Text>,
    }

    /// A part of described land.
    Region = "region" or at {
        /// `center`, a side or corner such as `north-west`, `30%, 70%` or `tile 20, 40`.
        at: Text,
        /// Tiles across. Default: 16, and 26 with a base.
        size: Option<Count>,
        /// `low` or `high`. Default: that of its terrain, or low.
        level: Option<Text>,
        /// Its ground by the editor's name, such as `water`, `mud` or `ruins`.
        terrain: Option<Text>,
        /// It has minerals, a geyser and room to build. Default: only the home of a side with a base has.
        base: Option<bool>,
    }

    /// A named place. It becomes a location of the same name.
    Place = "place" or at {
        /// A description or coordinates. Only a place that `follows` a unit can do without.
        at: Option<Listing>,
        /// The place moves with this unit, and stays where it dies.
        follows: Option<Text>,
        /// Width and height in tiles. Default: 6, and 3 for a puzzle.
        size: Option<Count>,
        /// A unit that marks the spot for the player, such as `terran beacon`.
        marker: Option<Text>,
    }

    /// A base, such as `small player` or `large enemy at enemy's second base`.
    Base = "base" or size {
        /// `none`, `outpost`, `small`, `medium` or `large`; then, optionally, a side and `at` a place.
        size: Option<Text>,
        /// Whose it is. Default: `player`.
        side: Option<Text>,
        /// Where. Default: the side's home.
        at: Option<Text>,
        /// A computer's town AI: `none`, `guard`, `easy`, `medium`, `hard` or `insane`. Default: by size.
        ai: Option<Text>,
    }

    /// Units or buildings on the map from the start.
    Units = "units" or units {
        /// Such as `4 hydralisk, 1 lurker`; optionally with a side after the first number and `at` a place.
        units: Listing,
        /// Whose they are. Default: the first side of their race.
        side: Option<Text>,
        /// Where. Default: the side's home.
        at: Option<Text>,
        /// `group` (the default), `ring` around the place, or `wall` across the way to it, with a gate in the middle. Pieces that a cliff or a base leaves no room for stand nearby, so put a wall at a choke.
        shape: Option<Text>,
        /// A place that they patrol to.
        patrol: Option<Text>,
        /// Hit points in percent.
        hp: Option<Count>,
        /// Soldiers in each Bunker, 0 to 4: the Marines, Firebats and Ghosts listed with it, or else Marines. Default: 4.
        crew: Option<Count>,
        /// They cannot be hurt.
        invincible: bool,
        /// They lie in ambush.
        burrowed: bool,
        /// The difficulty levels that have them. Default: all.
        only: Vec<Text>,
    }

    /// The mandatory goal, or a way to lose.
    Outcome = "outcome" or when {
        /// The condition.
        when: Option<Text>,
        /// What the player reads. Default: made from the condition.
        text: Option<Text>,
    }

    /// One of several victories. Of those that hold at the same moment, the first counts.
    Ending = "ending" or when {
        /// The condition, which wins the mission at any time. With `won` in it, it chooses among the endings once the
        /// mission's own goal is met. Default: `won`.
        when: Option<Text>,
        /// How it stands among the objectives; with `won`, as optional. Beside a goal of the mission's own, an ending without it is a secret.
        text: Option<Text>,
        /// The `id` of the mission that follows, or `end`. Default: as for the mission.
        next: Option<Text>,
        /// The scene before the victory screen. Default: the mission's.
        debrief: Vec<Step>,
    }

    /// The number at the top of the screen. The game has room for one.
    Leaderboard = "leaderboard" or show {
        /// A variable, `kills`, `minerals` or `gas`.
        show: Text,
        /// The words beside it. Default: its name.
        label: Option<Text>,
    }

    /// An optional goal.
    Goal = "goal" or when {
        /// The condition that meets it.
        when: Text,
        /// What the player reads. Default: made from the condition.
        text: Option<Text>,
        /// A name, for the condition `goal NAME`.
        name: Option<Text>,
        /// The goal is hidden until this condition holds.
        reveal: Option<Text>,
        /// The scene that plays when it is met, such as `grant 300 minerals`.
        reward: Vec<Step>,
    }

    /// A scene. It plays after any scene that is still running.
    Scene = "scene" {
        /// The condition that starts it.
        when: Text,
        /// Lines and stage directions, in order.
        steps: Vec<Step>,
        /// Stop the game while it plays.
        freeze: bool,
        /// Play it each time that its condition comes true, and not only the first.
        repeat: bool,
    }

    /// An attack that is created and sent on its way.
    Wave = "wave" or units {
        /// Such as `8 zergling, 2 hydralisk`.
        units: Listing,
        /// Whose they are. Default: `enemy`.
        side: Option<Text>,
        /// Where they appear. Default: in front of the side's home.
        from: Option<Text>,
        /// The place that they attack. Default: `start`, from where they go on to the rest of the base; for a friendly side, `enemy`.
        to: Option<Text>,
        /// Time of the first attack, from the start of the mission or phase, or from `when`. Default: `every`, or at once.
        at: Option<Text>,
        /// Time between attacks. Default: there is only one.
        every: Option<Text>,
        /// How many attacks in all. Default: no end.
        times: Option<Count>,
        /// Units added each time, such as `2 zergling`, up to the twelfth attack.
        grow: Option<Listing>,
        /// Units added to each attack for every human beyond the first.
        per_human: Option<Listing>,
        /// The attacks begin only once this condition holds.
        when: Option<Text>,
        /// The attacks stop once this condition holds.
        until: Option<Text>,
        /// The scene that plays with the first attack.
        announce: Vec<Step>,
        /// The difficulty levels that have it. Default: all.
        only: Vec<Text>,
    }

    /// A step that depends on a condition.
    Branch = "branch" {
        /// The condition, as it stands when the scene gets here.
        r#if: Text,
        /// The steps if it holds.
        then: Vec<Step>,
        /// The steps if it does not.
        r#else: Vec<Step>,
    }

    /// A step that is left to chance.
    Choice = "choice" {
        /// Lists of steps, of which one is played. Each is as likely as the others, so list one twice to favour it.
        random: Vec<Vec<Step>>,
    }

    /// A spoken line or a stage direction. Several may share one multi-line string.
    Line = "line" or text {
        /// `Name: words`, or a stage direction; with `speaker`, only the words.
        text: Text,
        /// A cast member or a unit.
        speaker: Option<Text>,
        /// A sound file: WAV, Ogg, MP3 or FLAC.
        voice: Option<Text>,
        /// How long the line stays. Default: the length of the voice, or the time to read it.
        time: Option<Text>,
    }
}

/// A mission in a campaign's list.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    File(Text),
    Inline(Box<Mission>),
}

impl Default for Entry {
    fn default() -> Self {
        Self::Inline(Box::default())
    }
}

impl Value for Entry {
    fn read(node: &Node<'_>, reader: &mut Reader<'_>) -> Self {
        if node.get_ref().is_str() {
            Self::File(Text::read(node, reader))
        } else {
            Self::Inline(Box::new(Mission::read(node, reader)))
        }
    }

    fn schema(definitions: &mut Definitions) -> serde_json::Value {
        json!({ "anyOf": [Text::schema(definitions), Mission::schema(definitions)] })
    }
}
