use star_edit_map::chk::{Scenario, StringId, Tag, Tileset, TriggerList, TriggerRecord};
use star_edit_map::{Editor, Error, Map, Patch, SaveOptions};

pub(crate) fn blank() -> Map {
    Map::blank(Tileset::JUNGLE, 64, 64).unwrap()
}

/// A blank map after changes that no editor would check.
pub(crate) fn tampered(change: impl FnOnce(&mut Scenario<'_>)) -> Map {
    let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
    change(&mut scenario);
    Map::open(scenario.to_bytes().into_owned()).unwrap()
}

/// A blank map in the format from before Brood War.
pub(crate) fn original() -> Map {
    tampered(|scenario| {
        *scenario.section_mut(Tag::UNIS) = scenario.unit_settings().to_original();
        *scenario.section_mut(Tag::UPGS) = scenario.upgrade_costs().to_original();
        *scenario.section_mut(Tag::TECS) = scenario.tech_costs().to_original();
        *scenario.section_mut(Tag::UPGR) = scenario.upgrade_levels().to_original();
        *scenario.section_mut(Tag::PTEC) = scenario.tech_availability().to_original();
        [Tag::UNIX, Tag::UPGX, Tag::TECX, Tag::PUPX, Tag::PTEX]
            .into_iter()
            .for_each(|tag| scenario.remove_section(tag));
        scenario.section_mut(Tag::MRGN).truncate(1280);
        scenario.section_mut(Tag::VER)[0] = 59;
    })
}

pub(crate) fn saved(map: &Map) -> Vec<u8> {
    map.to_bytes(&SaveOptions::new()).unwrap().bytes
}

pub(crate) fn reopened(map: &Map) -> Map {
    Map::open(saved(map)).unwrap()
}

pub(crate) fn edit<T>(map: &mut Map, edit: impl FnOnce(&mut Editor<'_>) -> Result<T, Error>) -> Patch {
    map.edit(edit).unwrap().patch
}

/// The error of an edit that must leave the map as it was.
pub(crate) fn refusal<T>(map: &mut Map, edit: impl FnOnce(&mut Editor<'_>) -> Result<T, Error>) -> Error {
    let before = saved(map);
    let error = map.edit(edit).err().expect("the edit should be refused");
    assert!(saved(map) == before, "a refused edit changed the map");
    error
}

pub(crate) fn append(editor: &mut Editor<'_>, record: TriggerRecord) -> Result<(), Error> {
    let end = editor.scenario().triggers().len();
    editor.splice_triggers(TriggerList::Triggers, end..end, &[record])
}

/// Appends a trigger that displays each text.
pub(crate) fn say(editor: &mut Editor<'_>, texts: &[impl AsRef<str>]) -> Result<(), Error> {
    let mut record = TriggerRecord::default();
    for (action, text) in record.actions.iter_mut().zip(texts) {
        action.id = 9;
        action.text.set(editor.intern(text.as_ref())?.0);
    }
    append(editor, record)
}

/// The text of every action in order, as stored.
pub(crate) fn spoken(map: &Map) -> Vec<Vec<u8>> {
    let actions = map.scenario().triggers().iter().flat_map(TriggerRecord::listed_actions);
    let text = |id: StringId| map.scenario().strings().get(id).unwrap_or_default().to_vec();
    actions.filter(|action| action.id == 9).map(|action| text(action.text.into())).collect()
}

/// A trigger that writes to memory by address.
pub(crate) fn memory_write() -> TriggerRecord {
    let mut record = TriggerRecord::default();
    record.actions[0].id = 45;
    record.actions[0].player.set(100_000);
    record
}
