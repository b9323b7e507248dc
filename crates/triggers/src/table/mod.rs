//! The table of conditions, actions and briefing actions.
//!
//! One [`Row`] describes a type. Its bytes, JSON, summary, TrigEdit text and documentation all follow from that row.

#[macro_use]
mod macros;
mod actions;
mod briefing;
mod conditions;
mod defaults {
    pub(super) const AT_LEAST: u32 = crate::Comparison::AT_LEAST.0 as u32;
    pub(super) const SET_TO: u32 = crate::Modifier::SET_TO.0 as u32;
    pub(super) const IS_SET: u32 = crate::SwitchState::SET.0 as u32;
    pub(super) const SET: u32 = crate::SwitchAction::SET.0 as u32;
    pub(super) const ANYWHERE: u32 = star_edit_chk::LocationId::ANYWHERE.0;
    pub(super) const ALL_BITS: u32 = u32::MAX;
}

pub use actions::Action;
pub use briefing::BriefingAction;
pub use conditions::Condition;

use star_edit_chk::TriggerList;

use crate::Address;
use crate::field::{self, ACTION_LAYOUT, CONDITION_LAYOUT, Field, Fields, Slot};
use crate::resolve::{self, NameError};
use crate::values::Stored;

/// One of the three parts of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// The rows of [`Condition`].
    Conditions,
    /// The rows of [`Action`].
    Actions,
    /// The rows of [`BriefingAction`].
    BriefingActions,
}

impl List {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Conditions, Self::Actions, Self::BriefingActions];

    /// The rows, in order of id.
    pub const fn rows(self) -> &'static [Row] {
        match self {
            Self::Conditions => conditions::ROWS,
            Self::Actions => actions::ROWS,
            Self::BriefingActions => briefing::ROWS,
        }
    }

    /// The id of the row with this JSON type, for matching raw records against constants.
    ///
    /// ```
    /// # use star_edit_triggers::table::List;
    /// const COMMENT: u8 = List::Actions.id_of("comment").unwrap();
    /// assert_eq!((COMMENT, List::Conditions.id_of("comment")), (47, None));
    /// ```
    pub const fn id_of(self, key: &str) -> Option<u8> {
        let mut rows = self.rows();
        while let [row, rest @ ..] = rows {
            if row.key.eq_ignore_ascii_case(key) {
                return Some(row.id);
            }
            rows = rest;
        }
        None
    }

    /// What one entry is called: `condition`, `action` or `briefing action`.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Conditions => "condition",
            Self::Actions => "action",
            Self::BriefingActions => "briefing action",
        }
    }

    /// The actions that go with the triggers, or with the briefing.
    pub const fn actions_of(list: TriggerList) -> Self {
        match list {
            TriggerList::Triggers => Self::Actions,
            TriggerList::Briefing => Self::BriefingActions,
        }
    }

    /// The key of this list in a trigger's JSON.
    pub(crate) const fn key(self) -> &'static str {
        if matches!(self, Self::Conditions) { "conditions" } else { "actions" }
    }

    /// Finds a row by its JSON type, TrigEdit name or summary name, ignoring case, spaces and punctuation.
    pub fn find(self, name: &str) -> Result<&'static Row, NameError> {
        self.row_called(name).ok_or_else(|| self.unknown(name, Row::key))
    }

    fn row_called(self, name: &str) -> Option<&'static Row> {
        let rows = self.rows();
        if let Some(row) = rows.iter().find(|row| row.key == name || row.editor_name == name) {
            return Some(row);
        }
        let wanted = resolve::fold(name);
        rows.iter().find(|row| row.names().iter().any(|known| resolve::folds_to(known, &wanted)))
    }

    fn unknown(self, name: &str, suggest: fn(&Row) -> &'static str) -> NameError {
        let candidates = self.rows().iter().flat_map(|row| row.names().map(|known| (known, suggest(row))));
        let error = NameError::unknown(self.noun(), name, candidates);
        if !error.nearest().is_empty() {
            return error;
        }
        // An invented name, such as `show_text`, often shares a word with the right one.
        let words: Vec<_> = name.split(|letter: char| !letter.is_alphabetic()).take(8).collect();
        let shares_word =
            |row: &&Row| row.key.split('_').any(|own| words.iter().any(|word| word.eq_ignore_ascii_case(own)));
        let related: Vec<_> = self.rows().iter().filter(shares_word).map(|row| suggest(row).to_owned()).collect();
        if related.is_empty() { error } else { error.suggesting(related) }
    }

    /// As [`Self::find`], for input: it says when the name belongs in another list.
    pub(crate) fn find_in_input(self, name: &str, suggest: fn(&Row) -> &'static str) -> Result<&'static Row, String> {
        self.row_called(name).ok_or_else(|| match Self::ALL.into_iter().find_map(|other| other.row_called(name)) {
            Some(row) if self != Self::BriefingActions => {
                format!("{} belongs among the {}s, not the {}s", suggest(row), row.list.noun(), self.noun())
            }
            _ => self.unknown(name, suggest).to_string(),
        })
    }

    pub(crate) fn first_with_id(self, id: u8) -> Option<&'static Row> {
        self.rows().iter().find(|row| row.id == id)
    }

    /// The row that describes a record, unless its id is 0 or unknown.
    pub(crate) fn row_of(self, fields: &Fields) -> Option<&'static Row> {
        let rows = self.rows();
        let id = fields[Field::Id];
        let first = rows.partition_point(|row| u32::from(row.id) < id);
        let same_id = |offset| rows.get(first + offset).filter(|row: &&Row| u32::from(row.id) == id);
        // Only the deaths types share an id. Their rows come in the order plain, masked, memory.
        match same_id(2) {
            Some(memory) if Address::is_meant_by(fields[Field::Player], fields[Field::Unit]) => Some(memory),
            Some(_) if fields[Field::Marker] == field::MASKED => same_id(1),
            _ => same_id(0),
        }
    }

    pub(crate) const fn layout(self) -> &'static [Slot] {
        match self {
            Self::Conditions => CONDITION_LAYOUT,
            Self::Actions | Self::BriefingActions => ACTION_LAYOUT,
        }
    }

    /// How many entries a trigger holds.
    pub const fn capacity(self) -> usize {
        match self {
            Self::Conditions => crate::MAX_CONDITIONS,
            Self::Actions | Self::BriefingActions => crate::MAX_ACTIONS,
        }
    }
}

/// The description of one type of condition or action.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    pub(crate) list: List,
    position: usize,
    pub(crate) id: u8,
    pub(crate) key: &'static str,
    pub(crate) editor_name: &'static str,
    pub(crate) summary: &'static str,
    description: &'static str,
    pub(crate) args: &'static [Arg],
}

impl Row {
    /// The part of the table that holds this row.
    pub const fn list(&self) -> List {
        self.list
    }

    /// The id in the record.
    pub const fn id(&self) -> u8 {
        self.id
    }

    /// The `type` in JSON, such as `create_unit`.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// The name in editors and in TrigEdit text, such as `Create Unit`.
    pub const fn editor_name(&self) -> &'static str {
        self.editor_name
    }

    /// What it does, in a sentence or two.
    pub fn description(&self) -> &'static str {
        self.description.trim_start()
    }

    /// The arguments, in the order of TrigEdit text.
    pub const fn args(&self) -> &'static [Arg] {
        self.args
    }

    pub(crate) fn summary_name(&self) -> &'static str {
        self.summary.split(' ').next().unwrap_or_default()
    }

    fn names(&self) -> [&'static str; 3] {
        [self.key, self.editor_name, self.summary_name()]
    }

    /// Whether JSON may give a named `counter` in place of its unit.
    pub(crate) fn takes_counter(&self) -> bool {
        self.key.ends_with("deaths")
    }

    pub(crate) fn is_briefing_mark(&self) -> bool {
        self.key == "mission_briefing"
    }

    pub(crate) fn arg(&self, kind: Kind) -> Option<&'static Arg> {
        self.args.iter().find(|arg| arg.kind == kind)
    }

    /// A record of this type with no argument filled in, and the flags that StarEdit would give it.
    pub(crate) fn blank(&self) -> Fields {
        let mut fields = Fields::default();
        fields[Field::Id] = self.id.into();
        fields.set_flag(field::USES_UNIT, self.arg(Kind::Unit).or(self.arg(Kind::Address)).is_some());
        fields.set_flag(field::USES_PROPERTIES, self.arg(Kind::Properties).is_some());
        fields
    }

    /// What the given arguments of `fields` encode to. It differs from `fields` wherever the record holds anything
    /// else. Flags that only editors read are carried over, because editors disagree about them.
    pub(crate) fn reencode(&self, fields: &Fields, mut include: impl FnMut(&Arg) -> bool) -> Fields {
        let mut clean = self.blank();
        let carried = field::DISABLED | field::ALWAYS_DISPLAY | field::USES_PROPERTIES | field::USES_UNIT;
        clean[Field::Flags] = fields[Field::Flags] & carried;
        for arg in self.args.iter().filter(|arg| include(arg)) {
            arg.write(&mut clean, arg.read(fields));
        }
        clean
    }

    /// Whether the arguments say all there is to say about the record.
    pub(crate) fn is_exact(&self, fields: &Fields) -> bool {
        self.reencode(fields, |_| true) == *fields
    }
}

/// The description of one argument.
#[derive(Debug, PartialEq, Eq)]
pub struct Arg {
    pub(crate) key: &'static str,
    pub(crate) kind: Kind,
    pub(crate) field: Field,
    pub(crate) default: Option<u32>,
}

impl Arg {
    /// The key in JSON.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// What sort of value it takes.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Whether JSON must give it.
    pub const fn is_required(&self) -> bool {
        self.default.is_none()
    }

    pub(crate) fn read(&self, fields: &Fields) -> u32 {
        match self.kind {
            Kind::AlwaysDisplay => u32::from(fields[Field::Flags] & field::ALWAYS_DISPLAY != 0),
            Kind::Address => Address::from_fields(fields[Field::Player], fields[Field::Unit]).get(),
            Kind::Mask if fields[Field::Marker] != field::MASKED => u32::MAX,
            _ => fields[self.field],
        }
    }

    pub(crate) fn write(&self, fields: &mut Fields, number: u32) {
        match self.kind {
            Kind::AlwaysDisplay => fields.set_flag(field::ALWAYS_DISPLAY, number != 0),
            Kind::Address => (fields[Field::Player], fields[Field::Unit]) = Address::load(number).to_fields(),
            // Leaving out an optional mask keeps the record readable by version 1.16.1.
            Kind::Mask if self.default == Some(number) => {}
            Kind::Mask => (fields[Field::Location], fields[Field::Marker]) = (number, field::MASKED),
            _ => fields[self.field] = number,
        }
    }
}

macro_rules! kinds {
    ($($kind:ident)+) => {
        /// A sort of argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = about!($kind)] $kind),+
        }

        /// The value of an argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Value {
            $(#[doc = about!($kind)] $kind(rust_type!($kind))),+
        }

        impl Kind {
            /// What an argument of this sort means.
            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$kind => about!($kind)),+
                }
            }

            pub(crate) fn value(self, number: u32) -> Value {
                match self {
                    $(Self::$kind => Value::$kind(Stored::load(number))),+
                }
            }
        }
    };
}

kinds! {
    Group Unit Location Switch Text Sound Script Comparison Modifier Resource Score SwitchState SwitchAction State Order
    Alliance Address Mask Number Count Quantity Percent GameSeconds Milliseconds Properties Portrait AlwaysDisplay
}
