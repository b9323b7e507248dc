//! The macro that turns rows into a typed enum, its constructors and its static description.

macro_rules! rust_type {
    (Group) => {
        $crate::Group
    };
    (Unit) => {
        ::star_edit_chk::UnitType
    };
    (Location) => {
        ::star_edit_chk::LocationId
    };
    (Switch) => {
        ::star_edit_chk::SwitchId
    };
    (Text) => {
        ::star_edit_chk::StringId
    };
    (Sound) => {
        ::star_edit_chk::StringId
    };
    (Script) => {
        $crate::AiScript
    };
    (Comparison) => {
        $crate::Comparison
    };
    (Modifier) => {
        $crate::Modifier
    };
    (Resource) => {
        $crate::Resource
    };
    (Score) => {
        $crate::Score
    };
    (SwitchState) => {
        $crate::SwitchState
    };
    (SwitchAction) => {
        $crate::SwitchAction
    };
    (State) => {
        $crate::State
    };
    (Order) => {
        $crate::Order
    };
    (Alliance) => {
        $crate::Alliance
    };
    (Address) => {
        $crate::Address
    };
    (Count) => {
        u8
    };
    (Quantity) => {
        u8
    };
    (AlwaysDisplay) => {
        bool
    };
    ($number:ident) => {
        u32
    };
}

/// Constructors take a `Player` or a `Force` wherever a group is meant.
macro_rules! parameter_type {
    (Group) => { impl Into<$crate::Group> };
    ($kind:ident) => { rust_type!($kind) };
}

macro_rules! about {
    (Group) => {
        "A player, a force or another group of players."
    };
    (Unit) => {
        "A unit type, or a class such as Men or Any unit."
    };
    (Location) => {
        "A location."
    };
    (Switch) => {
        "A switch."
    };
    (Text) => {
        "A text."
    };
    (Sound) => {
        "The path of a sound in the map or in the game."
    };
    (Script) => {
        "An AI script."
    };
    (Comparison) => {
        "How the numbers are compared."
    };
    (Modifier) => {
        "How the number is applied."
    };
    (Resource) => {
        "A kind of resource."
    };
    (Score) => {
        "A kind of score."
    };
    (SwitchState) => {
        "The state that the switch must have."
    };
    (SwitchAction) => {
        "What happens to the switch."
    };
    (State) => {
        "On, off, or the opposite of what it was."
    };
    (Order) => {
        "What the units are told to do."
    };
    (Alliance) => {
        "The stance to take."
    };
    (Address) => {
        "A memory address, a multiple of 4."
    };
    (Mask) => {
        "The bits that take part."
    };
    (Number) => {
        "A whole number."
    };
    (Count) => {
        "How many units, up to 255; 0 means all."
    };
    (Quantity) => {
        "How many units, from 1 to 255."
    };
    (Percent) => {
        "A percentage of the unit's maximum."
    };
    (GameSeconds) => {
        "Game seconds, of which 89 pass in a real minute at Fastest."
    };
    (Milliseconds) => {
        "Real milliseconds."
    };
    (Properties) => {
        "The properties of the new units: a slot of the map's table, from 1 to 64."
    };
    (Portrait) => {
        "One of the four portrait frames, from 0 to 3."
    };
    (AlwaysDisplay) => {
        "Whether players who have turned subtitles off see the text."
    };
}

macro_rules! first {
    ($first:expr $(, $rest:expr)?) => {
        $first
    };
}

/// A row reads: id, variant, JSON type, TrigEdit name, summary, then the arguments in TrigEdit order.
/// An argument reads `name [as "json_key"]: Kind @ Field [= default]`.
/// The summary is its name and the labels that it prints; `label=key` gives a label of its own to a key.
macro_rules! table {
    (
        $(#[$meta:meta])*
        $name:ident in $list:ident of $record:ident;
        $(
            $(#[doc = $doc:literal])+
            $id:literal $variant:ident $key:ident $editor:literal $summary:literal
            $({ $($arg:ident $(as $arg_key:literal)?: $kind:ident @ $field:ident $(= $default:expr)?),+ $(,)? })?
        )+
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $( $(#[doc = $doc])+ $variant $({ $( #[doc = about!($kind)] $arg: rust_type!($kind) ),+ })?, )+
            /// A record kept as it is: its id is 0 or unknown, or it holds data that its type does not use.
            Raw(::star_edit_chk::$record),
        }

        impl $name {
            $(
                $(#[doc = $doc])+
                #[allow(clippy::too_many_arguments, reason = "the game's own argument list")]
                pub fn $key($($($arg: parameter_type!($kind)),+)?) -> Self {
                    Self::$variant $({ $($arg: $arg.into()),+ })?
                }
            )+
        }

        #[derive(Clone, Copy)]
        enum Position { $($variant),+ }

        const POSITIONS: &[Position] = &[$(Position::$variant),+];

        pub(super) const ROWS: &[$crate::table::Row] = &[$(
            $crate::table::Row {
                list: $crate::table::List::$list,
                position: Position::$variant as usize,
                id: $id,
                key: stringify!($key),
                editor_name: $editor,
                summary: $summary,
                description: concat!($($doc),+),
                args: &[$($($crate::table::Arg {
                    key: first!($($arg_key,)? stringify!($arg)),
                    kind: $crate::table::Kind::$kind,
                    field: $crate::field::Field::$field,
                    default: first!($(Some($default),)? None),
                }),+)?],
            }
        ),+];

        impl $crate::Statement for $name {
            type Record = ::star_edit_chk::$record;
            const LIST: $crate::table::List = $crate::table::List::$list;
        }

        impl $crate::statement::Sealed<::star_edit_chk::$record> for $name {
            fn from_numbers(row: &$crate::table::Row, mut next: impl FnMut() -> u32) -> Self {
                match POSITIONS[row.position] {
                    $(Position::$variant => Self::$variant $({ $($arg: $crate::values::Stored::load(next())),+ })?,)+
                }
            }

            fn to_numbers(&self, mut put: impl FnMut(u32)) -> Result<&'static $crate::table::Row, ::star_edit_chk::$record> {
                match *self {
                    $(Self::$variant $({ $($arg),+ })? => {
                        $($(put($crate::values::Stored::store($arg));)+)?
                        Ok(&ROWS[Position::$variant as usize])
                    })+
                    Self::Raw(record) => Err(record),
                }
            }

            fn raw(record: ::star_edit_chk::$record) -> Self {
                Self::Raw(record)
            }
        }
    };
}
