//! Finding, adding, replacing and removing whole missions.

use std::ops::Range;

use star_edit_chk::dialect::{quotable, same_name};
use toml::de::{DeTable, DeValue};

use super::layout::{as_own_file, as_section, is_mission_key, leading_comments, mission_sections};
use super::{CAMPAIGN_FILE, EditError, SourceFiles};
use crate::campaign::{is_one_mission, map_file};
use crate::format::value::Node;

/// A mission as it is written, whether or not it builds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenMission {
    /// Its `title`, if it has one.
    pub title: Option<String>,
    /// Its `id`, if it has one.
    pub id: Option<String>,
    /// The source file that holds its keys.
    pub file: String,
    /// Its part of that file.
    pub text: String,
    pub(super) stretches: Vec<Range<usize>>,
    form: Form,
}

/// The ways in which a campaign can hold a mission.
#[derive(Clone, Debug)]
enum Form {
    /// Under `[[mission]]`.
    Section,
    /// In a file, whose name stands at this place of the campaign's list.
    Listed(Range<usize>),
    /// As a table in that list.
    Inline,
    /// The campaign's file holds the keys of just one mission.
    Alone,
}

impl WrittenMission {
    fn new(file: &str, contents: &str, stretches: Vec<Range<usize>>, form: Form) -> Self {
        let text: String = stretches.iter().map(|stretch| &contents[stretch.clone()]).collect();
        let own_file = as_own_file(&text);
        let keys = match form {
            Form::Inline => DeValue::parse_recoverable(&own_file).0.into_inner(),
            Form::Section | Form::Listed(_) | Form::Alone => table(&own_file),
        };
        let key = |name: &str| Some(keys.get(name)?.get_ref().as_str()?.to_owned());
        Self { title: key("title").or(key("name")), id: key("id"), file: file.to_owned(), text, stretches, form }
    }

    fn whole_file(file: &str, contents: &str, form: Form) -> Self {
        Self::new(file, contents, Vec::from_iter(Some(0..contents.len())), form)
    }
}

/// As much of a text as can be read.
fn table(text: &str) -> DeValue<'_> {
    DeValue::Table(DeTable::parse_recoverable(text).0.into_inner())
}

/// The value of the campaign's `mission = ...`.
fn list<'a, 't>(campaign: &'a DeValue<'t>) -> Option<&'a Node<'t>> {
    campaign.as_table()?.iter().find(|(key, _)| is_mission_key(key.get_ref())).map(|(_, value)| value)
}

impl SourceFiles {
    /// The campaign's `title`, if it has one.
    pub fn title(&self) -> Option<String> {
        Some(table(self.main()).get("title")?.get_ref().as_str()?.to_owned())
    }

    /// The missions in order. One whose file is missing has no text.
    pub fn missions(&self) -> Vec<WrittenMission> {
        let main = self.main();
        let sections = mission_sections(main);
        if !sections.is_empty() {
            let section = |stretches| WrittenMission::new(CAMPAIGN_FILE, main, stretches, Form::Section);
            return sections.into_iter().map(section).collect();
        }
        let campaign = table(main);
        if is_one_mission(&campaign) {
            return vec![WrittenMission::whole_file(CAMPAIGN_FILE, main, Form::Alone)];
        }
        let Some(list) = list(&campaign) else { return Vec::new() };
        match list.get_ref().as_array() {
            Some(items) => items.iter().map(|item| self.listed(item)).collect(),
            None => vec![self.listed(list)],
        }
    }

    fn listed(&self, item: &Node<'_>) -> WrittenMission {
        let Some(name) = item.get_ref().as_str() else {
            return WrittenMission::new(CAMPAIGN_FILE, self.main(), vec![item.span()], Form::Inline);
        };
        let (file, contents) = self.get(name).unwrap_or((name, ""));
        WrittenMission::whole_file(file, contents, Form::Listed(item.span()))
    }

    /// The index of the mission with that number (counted from 1), id, title or map file.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn find_mission(&self, name: &str) -> Result<usize, EditError> {
        let missions = self.missions();
        let is = |key: &Option<String>| key.as_ref().is_some_and(|key| same_name(key, name));
        let by_number =
            (0..missions.len()).find(|&index| name.trim().parse() == Ok(index + 1) || name.ends_with(&map_file(index)));
        let by_id = || missions.iter().position(|mission| is(&mission.id));
        if let Some(index) = by_number.or_else(by_id) {
            return Ok(index);
        }
        let titled: Vec<usize> = (0..missions.len()).filter(|&index| is(&missions[index].title)).collect();
        if let [index] = titled[..] {
            return Ok(index);
        }
        let known = (1..).zip(&missions).map(|(number, mission)| {
            format!("{number} ({})", quotable(mission.title.as_deref().or(mission.id.as_deref()).unwrap_or("untitled")))
        });
        let problem = if titled.is_empty() { "there is no mission" } else { "several missions have the title" };
        let known = known.collect::<Vec<_>>().join(", ");
        Err(EditError(format!("{problem} {:?}; give a number, id or title. The missions: {known}", quotable(name))))
    }

    /// Gives the mission with that index other keys. They may stand under `[[mission]]` or not.
    ///
    /// # Errors
    /// If the text is not one mission, or the campaign lists its missions as inline tables.
    pub fn replace_mission(&mut self, index: usize, text: &str) -> Result<(), EditError> {
        let text = one_mission(text)?;
        let mission = self.mission(index)?;
        match mission.form {
            Form::Section => {
                let mut section = as_section(&text);
                if leading_comments(&section) == 0 {
                    section.insert_str(0, &mission.text[..leading_comments(&mission.text)]);
                }
                self.splice_section(&mission, &section);
            }
            Form::Listed(_) | Form::Alone => self.set(&mission.file, &as_own_file(&text))?,
            Form::Inline => return Err(inline_tables()),
        }
        Ok(())
    }

    /// Adds a mission before the one with that index, or else at the end.
    ///
    /// # Errors
    /// As [`replace_mission`](Self::replace_mission).
    pub fn add_mission(&mut self, before: Option<usize>, text: &str) -> Result<(), EditError> {
        let text = one_mission(text)?;
        let neighbour = match before {
            Some(index) => Some(self.mission(index)?),
            None => self.missions().pop(),
        };
        let Some(neighbour) = neighbour else {
            self.insert_section(self.main().len(), &as_section(&text));
            return Ok(());
        };
        match neighbour.form {
            Form::Section if before.is_some() => self.insert_section(neighbour.stretches[0].start, &as_section(&text)),
            Form::Section => self.insert_section(self.main().len(), &as_section(&text)),
            Form::Listed(name) => self.add_listed(name, before.is_some(), &as_own_file(&text))?,
            Form::Alone => {
                *self.main_mut() = as_section(&neighbour.text);
                self.insert_section(if before.is_some() { 0 } else { self.main().len() }, &as_section(&text));
            }
            Form::Inline => return Err(inline_tables()),
        }
        Ok(())
    }

    /// Takes a mission out of the campaign. If it has a file of its own, that stays.
    ///
    /// # Errors
    /// If it is the only one, or the campaign lists its missions as inline tables.
    pub fn remove_mission(&mut self, index: usize) -> Result<(), EditError> {
        let mission = self.mission(index)?;
        if self.missions().len() == 1 {
            return Err(EditError("this is the campaign's only mission; replace it, or add another first".to_owned()));
        }
        match &mission.form {
            Form::Section => self.splice_section(&mission, ""),
            Form::Listed(name) => {
                let stretch = list_item(self.main(), name.clone());
                self.main_mut().replace_range(stretch, "");
            }
            Form::Inline | Form::Alone => return Err(inline_tables()),
        }
        Ok(())
    }

    pub(super) fn mission(&self, index: usize) -> Result<WrittenMission, EditError> {
        self.missions().into_iter().nth(index).ok_or_else(|| EditError(format!("there is no mission {}", index + 1)))
    }

    fn splice_section(&mut self, mission: &WrittenMission, section: &str) {
        let main = self.main_mut();
        for stretch in mission.stretches[1..].iter().rev() {
            main.replace_range(stretch.clone(), "");
        }
        let first = mission.stretches[0].clone();
        let gap = if section.is_empty() || first.end == main.len() { "" } else { "\n" };
        main.replace_range(first, &format!("{section}{gap}"));
    }

    /// Leaves an empty line on either side.
    fn insert_section(&mut self, at: usize, section: &str) {
        let main = self.main_mut();
        let breaks = main[..at].bytes().rev().take(2).take_while(|&byte| byte == b'\n').count();
        let above = if at == 0 { String::new() } else { "\n".repeat(2 - breaks) };
        let below = if at == main.len() { "" } else { "\n" };
        main.insert_str(at, &format!("{above}{section}{below}"));
    }

    /// Makes a file for a mission, and lists it beside the name that stands at `neighbour`.
    fn add_listed(&mut self, neighbour: Range<usize>, is_before: bool, keys: &str) -> Result<(), EditError> {
        let mut number = self.missions().len() + 1;
        while self.get(&format!("mission-{number}.toml")).is_some() {
            number += 1;
        }
        let file = format!("mission-{number}.toml");
        self.set(&file, keys)?;

        let is_array = list(&table(self.main())).is_some_and(|list| list.get_ref().is_array());
        let main = self.main_mut();
        let line_start = main[..neighbour.start].rfind('\n').map_or(0, |end| end + 1);
        let indent = &main[line_start..neighbour.start];
        let separator = if indent.trim().is_empty() { format!(",\n{indent}") } else { ", ".to_owned() };
        let other = &main[neighbour.clone()];
        let both =
            if is_before { format!("{file:?}{separator}{other}") } else { format!("{other}{separator}{file:?}") };
        main.replace_range(neighbour, &if is_array { both } else { format!("[{both}]") });
        Ok(())
    }
}

/// An item of a list with its comma, and its whole line if nothing else is on it.
fn list_item(text: &str, item: Range<usize>) -> Range<usize> {
    let blank = [' ', '\t'];
    let after = text[item.end..].trim_start_matches(blank);
    let after = after.strip_prefix(',').unwrap_or(after).trim_start_matches(blank);
    let before = text[..item.start].trim_end_matches(blank);
    match after.strip_prefix('\n') {
        Some(following) if before.ends_with('\n') => before.len()..text.len() - following.len(),
        _ => item.start..text.len() - after.len(),
    }
}

fn one_mission(text: &str) -> Result<String, EditError> {
    let text = super::with_plain_line_ends(text.trim()) + "\n";
    let sections = mission_sections(&text);
    let Some(first) = sections.first() else {
        return if text.trim().is_empty() { Err(EditError("the mission has no keys".to_owned())) } else { Ok(text) };
    };
    if sections.len() > 1 {
        return Err(EditError(format!("this text holds {} missions; give each in an edit of its own", sections.len())));
    }
    if table(&text[..first[0].start]).as_table().is_some_and(|keys| !keys.is_empty()) {
        let message = "this text has keys above [[mission]]; give the mission alone, and change the campaign's own \
                       keys with old and new";
        return Err(EditError(message.to_owned()));
    }
    Ok(text)
}

fn inline_tables() -> EditError {
    EditError("this campaign lists its missions as inline tables; change it with old and new".to_owned())
}
