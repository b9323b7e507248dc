use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use serde_json::{Value, json};
use star_edit_ops::results::BattleSide;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
An army is a list of counts and unit names, from the front rank to the rear. An upgrade is a name and a level.
Both sides attack-move and cast no spells. Bunkers hold four Marines, hangars are full and Lurkers are burrowed.

Examples:
  star-edit battle \"24 zergling, 6 hydralisk\" \"1 bunker, 8 marine, 2 medic\" --stim defender
  star-edit battle \"12 zealot\" \"8 dragoon\" --ground ramp --attacker-upgrades \"Leg Enhancements, Protoss Armor 2\"
  star-edit battle \"30 zergling\" \"12 marine\" --map mission02.scx --from P2 --to P1";

/// Fight two armies against each other, on bare ground or on a map
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Battle {
    /// The army that marches, such as "24 zergling, 6 hydralisk"
    attacker: String,
    /// The army that waits for it
    defender: String,
    /// What the defender stands behind [default: open]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["open", "choke", "ramp"]))]
    ground: Option<String>,
    /// Use this map's unit settings, and with --from and --to its land
    #[arg(long)]
    map: Option<PathBuf>,
    /// Where the attacker stands on the map
    #[arg(long, value_name = "PLACE", requires_all = ["map", "to"], conflicts_with = "ground")]
    from: Option<String>,
    /// Where the defender stands
    #[arg(long, value_name = "PLACE", requires = "from")]
    to: Option<String>,
    /// The attacker's upgrades, such as "Zerg Carapace 2, Metabolic Boost"
    #[arg(long, value_name = "UPGRADES")]
    attacker_upgrades: Option<String>,
    /// The defender's upgrades
    #[arg(long, value_name = "UPGRADES")]
    defender_upgrades: Option<String>,
    /// Who uses Stim Packs
    #[arg(long, value_name = "SIDE", value_parser = PossibleValuesParser::new(["attacker", "defender", "both"]))]
    stim: Option<String>,
    /// Have the defender march too
    #[arg(long)]
    defender_advances: bool,
    /// How often to fight, up to 100 [default: 10]
    #[arg(long)]
    runs: Option<u32>,
    /// The seed of the runs' small differences [default: 0]
    #[arg(long)]
    seed: Option<u32>,
}

impl Battle {
    pub(crate) fn run(self, context: &Context) -> Result {
        let workspace = context.by_path();
        let arguments = json!({
            "attacker": self.side("attacker", &self.attacker, self.attacker_upgrades.as_deref()),
            "defender": self.side("defender", &self.defender, self.defender_upgrades.as_deref()),
            "ground": self.ground, "map": self.map.as_deref().map(|map| workspace.name_of(map)),
            "from": self.from, "to": self.to,
            "defender_advances": self.defender_advances, "runs": self.runs, "seed": self.seed,
        });
        let reply = workspace.simulate_battle(arguments, &context.with_progress_bar())?;
        if context.json {
            context.out.json(&json!(reply));
            return Ok(Status::Fine);
        }
        let battle = &reply.result;
        let mut text = Text::new();
        show(&mut text, "Attacker", &battle.attacker, battle.runs);
        show(&mut text, "Defender", &battle.defender, battle.runs);
        text.line(format!("Draws: {}. A run takes {:.0} game seconds.", battle.draws, battle.seconds));
        text.remarks(&reply.notes, &[]);
        context.out.print(&text);
        Ok(Status::Fine)
    }

    fn side(&self, name: &str, units: &str, upgrades: Option<&str>) -> Value {
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let group = |item: &str| match item.split_once(char::is_whitespace) {
            Some((count, unit)) if is_number(count) => json!({"unit": unit.trim(), "count": count}),
            _ => json!({"unit": item}),
        };
        let upgrade = |item: &str| match item.rsplit_once(char::is_whitespace) {
            Some((upgrade, level)) if is_number(level) => json!({"upgrade": upgrade.trim(), "level": level}),
            _ => json!({"upgrade": item}),
        };
        json!({
            "units": items(units).map(group).collect::<Value>(),
            "upgrades": items(upgrades.unwrap_or_default()).map(upgrade).collect::<Value>(),
            "stim": self.stim.as_deref().is_some_and(|side| side == name || side == "both"),
        })
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn show(text: &mut Text, name: &str, side: &BattleSide, runs: u32) {
    text.styled(text::HEADING, name);
    text.line(format!(": wins {} of {runs}, and keeps {:.0}% of its value", side.wins, side.left * 100.0));
    for survivors in &side.survivors {
        text.line(format!("  {:>6.1} {}", survivors.count, survivors.unit));
    }
}
