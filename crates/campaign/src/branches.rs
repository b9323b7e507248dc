//! How missions refer to one another: `id`, `next` and `like`.

use crate::campaign::{Campaign, Mission};
use crate::diagnostic::Fault;
use crate::format;
use crate::format::table::Table;
use crate::phrase::same;
use crate::plan::Notes;
use crate::source::Text;

/// What `next` says where the campaign is over.
const END: &str = "end";

impl Campaign {
    /// The mission that a victory leads to, or `None` if the campaign ends there. `next` is the ending's own.
    pub(crate) fn onward(&self, mission: &Mission, next: Option<&Text>) -> Option<&Mission> {
        match next {
            Some(id) => self.missions.iter().find(|other| has_id(&other.keys, id)),
            None => mission.following.map(|index| &self.missions[index]),
        }
    }
}

fn has_id(mission: &format::Mission, id: &str) -> bool {
    mission.id.as_ref().is_some_and(|own| same(own, id))
}

/// Completes the variants and checks every link. Gives, for each mission, the index of the one that follows it.
pub(crate) fn resolve(missions: &mut [format::Mission], notes: &mut Notes) -> Vec<Option<usize>> {
    check_ids(missions, notes);
    let families = complete_variants(missions, notes);
    let mut following = Vec::new();
    for (index, mission) in missions.iter().enumerate() {
        for next in mission.ending.iter().filter_map(|ending| ending.next.as_ref()) {
            target(missions, next, notes);
        }
        following.push(match &mission.next {
            Some(next) => target(missions, next, notes),
            // Variants are alternatives, so one never leads to another unasked.
            None => (index + 1..missions.len()).find(|&later| families[later] != families[index]),
        });
    }
    following
}

fn check_ids(missions: &[format::Mission], notes: &mut Notes) {
    for (index, mission) in missions.iter().enumerate() {
        let Some(id) = &mission.id else { continue };
        if same(id, END) || !id.contains(char::is_alphanumeric) {
            let fault = Fault::new(format!("`{}` cannot be a mission's id", id.value));
            notes.add(fault.help("use a word such as \"finale\"; next = \"end\" ends the campaign"), id.span);
        } else if let Some(earlier) = missions[..index].iter().position(|other| has_id(other, id)) {
            let fault = Fault::new(format!("mission {} has the id `{}` already", earlier + 1, id.value));
            notes.add(fault.help("give each mission an id of its own"), id.span);
        }
    }
}

/// The index of the mission that `next` names.
fn target(missions: &[format::Mission], next: &Text, notes: &mut Notes) -> Option<usize> {
    if same(next, END) {
        return None;
    }
    notes.keep(find(missions, next, &[END]), next.span)
}

fn find(missions: &[format::Mission], id: &str, other_words: &[&str]) -> Result<usize, Fault> {
    if let Some(index) = missions.iter().position(|mission| has_id(mission, id)) {
        return Ok(index);
    }
    let ids: Vec<&str> = missions.iter().filter_map(|mission| Some(mission.id.as_ref()?.as_str())).collect();
    let fault = Fault::unknown("mission id", id, ids.iter().chain(other_words));
    let titled = missions.iter().position(|mission| mission.id.is_none() && same(&mission.title, id));
    Err(match titled {
        Some(index) => fault.help(format!("that is the title of mission {}; give it id = {id:?} too", index + 1)),
        None if ids.is_empty() => fault.help(format!("no mission has an id; give the one that you mean id = {id:?}")),
        None => fault,
    })
}

/// Gives each variant the keys of its original. Returns, for each mission, the first original that it goes back to.
fn complete_variants(missions: &mut [format::Mission], notes: &mut Notes) -> Vec<usize> {
    let mut originals = Vec::new();
    for mission in missions.iter() {
        originals.push(mission.like.as_ref().and_then(|like| notes.keep(find(missions, like, &[]), like.span)));
    }
    let mut lineages: Vec<Vec<usize>> = Vec::new();
    for (index, mission) in missions.iter().enumerate() {
        let mut lineage = vec![index];
        let mut ancestor = originals[index];
        while let Some(original) = ancestor.filter(|original| !lineage.contains(original)) {
            lineage.push(original);
            ancestor = originals[original];
        }
        if let Some(like) = mission.like.as_ref().filter(|_| ancestor == Some(index)) {
            let fault = Fault::new("this makes the mission a variant of itself");
            notes.add(fault.help("write one of these missions out in full, without `like`"), like.span);
        }
        lineages.push(lineage);
    }

    // An original is completed before its variants.
    let mut order: Vec<usize> = (0..missions.len()).collect();
    order.sort_by_key(|&index| lineages[index].len());
    for index in order {
        if let Some(original) = originals[index] {
            let original = format::Mission { id: None, ..missions[original].clone() };
            missions[index].inherit(&original);
        }
    }
    lineages.iter().map(|lineage| lineage[lineage.len() - 1]).collect()
}
