//! What upgrades and technologies cost.

use star_edit_chk::{Named, Tech, Upgrade};
use star_edit_map::Map;
use star_edit_triggers::resolve;

use super::set;
use crate::prelude::*;

/// An entry has the fields of the cost that it changes, under the same names.
macro_rules! cost_list {
    ($entry:ident, $row:ident, $apply:ident, $list:ident: $key:ident: $id:ident, $get:ident, $update:ident { $($field:ident),* }) => {
        #[derive(Deserialize, JsonSchema)]
        pub(crate) struct $entry {
            $key: Name,
            $($field: Option<u16>,)*
            reset: Option<bool>,
        }

        pub(crate) fn $apply(edit: &mut Edit, entry: &$entry) -> Result<()> {
            let id: $id = resolve::named(&entry.$key).at(stringify!($key))?;
            edit.$update(|table| {
                if entry.reset == Some(true) {
                    table.reset(id);
                }
                let mut cost = table.cost(id);
                $(set(&mut cost.$field, entry.$field);)*
                if cost != table.cost(id) {
                    table.set_cost(id, cost);
                }
            });
            Ok(())
        }

        #[derive(Serialize)]
        pub(crate) struct $row {
            $key: String,
            $($field: u16,)*
        }

        pub(crate) fn $list(map: &Map) -> Vec<$row> {
            let table = map.scenario().$get();
            let customised = $id::all().iter().copied().filter(|&id| table.is_customised(id));
            customised.map(|id| $row { $key: id.to_string(), $($field: table.cost(id).$field),* }).collect()
        }
    };
}

cost_list!(UpgradeEntry, UpgradeRow, apply_upgrade, upgrades: upgrade: Upgrade, upgrade_costs, update_upgrade_costs {
    minerals, minerals_step, gas, gas_step, frames, frames_step
});
cost_list!(TechEntry, TechRow, apply_tech, techs: tech: Tech, tech_costs, update_tech_costs {
    minerals, gas, frames, energy
});
