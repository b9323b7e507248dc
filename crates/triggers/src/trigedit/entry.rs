//! From one line to a condition or action.

use super::read::{Reader, bare_number};
use super::syntax::Call;
use super::token::{Spot, Token};
use crate::field::{self, Field};
use crate::input::argument::{Resolved, expected};
use crate::input::draft::DraftEntry;
use crate::resolve::{self, folds_to};
use crate::table::{Arg, Kind, List, Row};
use crate::{Address, Group};

/// What the editors call a read or a write of memory. With `MemoryAddr` the first value is an address; otherwise it
/// is an address in hex, or an index in decimal.
const MEMORY_NAMES: [&str; 8] = [
    "memoryaddr",
    "maskedmemoryaddr",
    "memory",
    "setmemory",
    "memorymasked",
    "setmemorymasked",
    "maskedmemory",
    "setmemoryaddr",
];

/// ScmDraft writes an id that has no name as `"Int:1585"`.
fn raw_id(name: &str, max: u32) -> Option<u32> {
    let (prefix, digits) = name.split_once(':')?;
    resolve::number(digits).filter(|&number| folds_to(prefix, "int") && number <= max)
}

impl Reader<'_> {
    pub(super) fn entry(&mut self, list: List, call: &Call<'_>) -> Option<DraftEntry> {
        if self.problems.is_full() {
            return None;
        }
        let name = resolve::fold(call.name);
        let memory = MEMORY_NAMES
            .contains(&name.as_str())
            .then(|| list.rows().iter().find(|row| row.arg(Kind::Address).is_some()));
        let mut entry = match (name.as_str(), memory.flatten()) {
            ("custom", _) => self.custom(list, call)?,
            ("nocondition" | "noaction", _) if call.values.is_empty() => DraftEntry::default(),
            (_, Some(row)) => self.memory(row, &name, call)?,
            _ => {
                let row = self.check(list.find_in_input(call.name, Row::editor_name), &call.spot)?;
                self.arguments(row, row.args, call)?
            }
        };
        entry.fields[Field::Flags] |= if call.disabled { field::DISABLED } else { 0 };
        Some(entry)
    }

    fn count_values(&mut self, call: &Call<'_>, keys: impl ExactSizeIterator<Item = &'static str>) -> Option<()> {
        let (wanted, found) = (keys.len(), call.values.len());
        if wanted == found {
            return Some(());
        }
        let form = format!("{}({})", resolve::shorten(call.name).escape_debug(), keys.collect::<Vec<_>>().join(", "));
        self.check(Err(format!("{found} values are given, but it takes {wanted}: {form}")), &call.spot)
    }

    fn arguments(&mut self, row: &Row, args: &'static [Arg], call: &Call<'_>) -> Option<DraftEntry> {
        self.count_values(call, args.iter().map(|arg| arg.key))?;
        let mut entry = DraftEntry::new(row);
        let mut spots: Vec<&Spot<'_>> = call.values.iter().collect();
        // scmJS puts the sound of a briefing's transmission after its length.
        if let (List::BriefingActions, [.., _, length, sound]) = (row.list, &mut spots[..])
            && bare_number(length).is_some()
            && bare_number(sound).is_none()
        {
            std::mem::swap(length, sound);
        }
        for (arg, spot) in args.iter().zip(spots) {
            if let Some(value) = self.value(row.list, arg, spot) {
                entry.set(arg, value, || spot.place());
            }
        }
        Some(entry)
    }

    fn memory(&mut self, row: &'static Row, name: &str, call: &Call<'_>) -> Option<DraftEntry> {
        let is_masked = name.contains("masked");
        let args = &row.args[..row.args.len() - usize::from(!is_masked)];
        let is_decimal = |spot: &&Spot<'_>| matches!(spot.token, Token::Words(words) if !words.contains(['x', 'X']));
        let index = call.values.first().filter(|_| !name.contains("addr")).filter(is_decimal).and_then(bare_number);
        self.count_values(call, args.iter().map(|arg| arg.key))?;
        let skipped = usize::from(index.is_some());
        let rest = Call { values: call.values[skipped..].to_vec(), suffixes: Vec::new(), ..*call };
        let mut entry = self.arguments(row, &args[skipped..], &rest)?;
        match index {
            // Index 13 is how Current Player is written in this form.
            Some(index) if index <= Group::LAST.0 => entry.fields[Field::Player] = index,
            Some(index) => row.args[0].write(&mut entry.fields, Address::from_index(index).get()),
            None => {}
        }
        Some(entry)
    }

    fn custom(&mut self, list: List, call: &Call<'_>) -> Option<DraftEntry> {
        self.count_values(call, list.layout().iter().map(|slot| slot.name))?;
        let mut entry = DraftEntry::default();
        for (slot, spot) in list.layout().iter().zip(&call.values) {
            let mut strings =
                list.rows().iter().flat_map(|row| row.args).filter(|arg| matches!(arg.kind, Kind::Text | Kind::Sound));
            match bare_number(spot).map_or_else(|| strings.find(|arg| arg.field == slot.field), |_| None) {
                Some(arg) => entry.set(arg, self.value(list, arg, spot)?, || spot.place()),
                None => entry.fields[slot.field] = self.number(spot, slot.max())?,
            }
        }
        Some(entry)
    }

    fn value(&mut self, list: List, arg: &Arg, spot: &Spot<'_>) -> Option<Resolved> {
        let name = self.name(spot)?;
        let is_bare = matches!(spot.token, Token::Words(_));
        let max = list.layout().iter().find(|slot| slot.field == arg.field).map_or(0, |slot| slot.max());
        let nothing = Ok(Resolved::Number(0));
        let resolved = match (arg.kind, bare_number(spot)) {
            (Kind::AlwaysDisplay, Some(flags)) => Ok(Resolved::Number(u32::from(flags != 0))),
            (kind, Some(number)) if kind != Kind::Address && number <= max => Ok(Resolved::Number(number)),
            (Kind::Text | Kind::Sound, _) if is_bare && (folds_to(&name, "nostring") || folds_to(&name, "nosound")) => {
                nothing
            }
            (Kind::Text | Kind::Sound, _) if is_bare => Err(expected("a text in double quotes", &name)),
            (Kind::Group | Kind::Unit, None) if let Some(number) = raw_id(&name, max) => Ok(Resolved::Number(number)),
            (Kind::Group | Kind::Unit | Kind::Location | Kind::Switch, None) if !self.has_map => nothing,
            (Kind::Location, None) if is_bare && folds_to(&name, "nolocation") => nothing,
            (Kind::Location, None) => {
                self.resolver.resolve(arg, &name).or_else(|why| self.other_location(&name, spot).ok_or(why))
            }
            _ => self.resolver.resolve(arg, &name),
        };
        self.check(resolved, spot)
    }

    /// Where JSON would refuse, the editors take the first of several locations with one name.
    fn other_location(&mut self, name: &str, spot: &Spot<'_>) -> Option<Resolved> {
        let slot = resolve::locations_called(self.resolver.scenario, name).first().map(|first| first.0);
        if let Some(slot) = slot {
            let note = format!("several locations are called {:?}; #{slot} was taken", resolve::shorten(name));
            self.document.triggers.note(spot.place(), note);
        }
        // The second is how ScmDraft writes it.
        let is_none = folds_to(name, "nolocation") || name == "Invalid Location";
        let resolved = Resolved::Number(slot.or(is_none.then_some(0))?);
        self.resolver.remember(Kind::Location, name, resolved.clone());
        Some(resolved)
    }
}
