//! The grammar of TrigEdit text. After a mistake it picks up again at the next line, so that all are found.

use super::token::{Lexer, Spot, Token};
use crate::input::InputError;
use crate::resolve::{folds_to, shorten};

/// No entry and no list of owners has more values than this.
const MOST_VALUES: usize = 64;
/// Far more entries than a trigger can hold, so that the message about its limit can give their number.
const MOST_ENTRIES: usize = 10_000;

/// `name(value, ...)`: an entry, or the head of a block.
pub(super) struct Call<'a> {
    pub(super) name: &'a str,
    pub(super) spot: Spot<'a>,
    pub(super) disabled: bool,
    pub(super) values: Vec<Spot<'a>>,
    /// `"Player 1":5` in a head: the position of the value, and the number.
    pub(super) suffixes: Vec<(usize, Spot<'a>)>,
}

/// A `Trigger` or `Briefing` block.
pub(super) struct Block<'a> {
    pub(super) head: Call<'a>,
    pub(super) is_briefing: bool,
    /// `None` without a `Conditions:` heading.
    pub(super) conditions: Option<Vec<Call<'a>>>,
    pub(super) actions: Vec<Call<'a>>,
    pub(super) flags: Vec<Spot<'a>>,
    pub(super) next_action: Vec<Spot<'a>>,
}

/// What was expected where the text has something else.
type Expected = &'static str;

#[derive(Clone, Copy)]
enum Section {
    None,
    Conditions,
    Actions,
}

pub(super) struct Parser<'a> {
    lexer: Lexer<'a>,
    previous: Spot<'a>,
    current: Spot<'a>,
    ahead: Spot<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut lexer = Lexer::new(text);
        let current = lexer.next();
        Self { previous: current, current, ahead: lexer.next(), lexer }
    }

    fn bump(&mut self) -> Spot<'a> {
        (self.previous, self.current, self.ahead) = (self.current, self.ahead, self.lexer.next());
        self.previous
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.current.token == Token::Mark(mark);
        if found {
            self.bump();
        }
        found
    }

    fn expect(&mut self, mark: char, expected: Expected) -> Result<(), Expected> {
        if self.eat(mark) { Ok(()) } else { Err(expected) }
    }

    fn at(&self, keyword: &str, mark: char) -> bool {
        self.ahead.token == Token::Mark(mark)
            && matches!(self.current.token, Token::Words(words) if folds_to(words, keyword))
    }

    fn at_head(&self) -> bool {
        self.at("trigger", '(') || self.at("briefing", '(')
    }

    fn report(&self, expected: Expected, problems: &mut InputError) {
        let found = match self.current.token {
            Token::Broken(why) => return problems.add(self.current.place(), why),
            Token::Words(words) => format!("`{}`", shorten(words).escape_debug()),
            Token::Quoted(_) => "a quoted text".into(),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the text".into(),
        };
        problems.add(self.current.place(), format!("expected {expected}, but found {found}"));
    }

    fn skip_while(&mut self, skip: impl Fn(&Self) -> bool) {
        while self.current.token != Token::End && !self.at_head() && skip(self) {
            self.bump();
        }
    }

    /// The next block, with the entries that could be read.
    pub(super) fn block(&mut self, problems: &mut InputError) -> Option<Block<'a>> {
        while self.current.token != Token::End && !problems.is_full() {
            if self.at_head() {
                return Some(self.head_and_body(problems));
            }
            self.report("`Trigger(` or `Briefing(`", problems);
            self.skip_while(|_| true);
        }
        None
    }

    fn head_and_body(&mut self, problems: &mut InputError) -> Block<'a> {
        let is_briefing = self.at("briefing", '(');
        let mut head = self.name(false);
        if let Err(expected) = self.values(&mut head).and_then(|()| self.expect('{', "`{`")) {
            self.report(expected, problems);
            self.skip_while(|parser| {
                parser.current.line == head.spot.line && parser.previous.token != Token::Mark('{')
            });
        }
        let mut block = Block {
            head,
            is_briefing,
            conditions: None,
            actions: Vec::new(),
            flags: Vec::new(),
            next_action: Vec::new(),
        };
        let mut section = if is_briefing { Section::Actions } else { Section::None };
        while !self.eat('}') && !problems.is_full() {
            if self.current.token == Token::End || self.at_head() {
                problems.add(block.head.spot.place(), "this block has no closing `}`");
                break;
            }
            let line = self.current.line;
            if let Err(expected) = self.statement(&mut block, &mut section, problems) {
                self.report(expected, problems);
                self.skip_while(|parser| parser.current.line == line && parser.current.token != Token::Mark('}'));
            }
        }
        block
    }

    fn statement(
        &mut self,
        block: &mut Block<'a>,
        section: &mut Section,
        problems: &mut InputError,
    ) -> Result<(), Expected> {
        if self.ahead.token == Token::Mark(':') {
            return self.heading(block, section);
        }
        let disabled = self.eat(';');
        // A doubled semicolon at the end of a line must not disable the entry below it.
        if disabled && (self.current.line != self.previous.line || matches!(self.current.token, Token::Mark(_))) {
            return Ok(());
        }
        let entries = match section {
            Section::None => return Err("`Conditions:` or `Actions:`"),
            Section::Conditions => block.conditions.get_or_insert_default(),
            Section::Actions => &mut block.actions,
        };
        if !matches!(self.current.token, Token::Words(_)) || entries.len() >= MOST_ENTRIES {
            return Err("a condition, an action or `}`");
        }
        let mut call = self.name(disabled);
        // The mistake is in these words, not in whatever follows them.
        if self.current.token != Token::Mark('(') && self.current.line != call.spot.line {
            let words = shorten(call.name);
            problems.add(
                call.spot.place(),
                format!("expected `(` after `{}`; a comment starts with `//`", words.escape_debug()),
            );
            return Ok(());
        }
        self.values(&mut call)?;
        if let Some((_, suffix)) = call.suffixes.first() {
            problems.add(suffix.place(), "only an owner can be followed by `:` and a number");
        }
        if !self.eat(';') {
            problems.add(self.previous.place(), "expected `;` after this `)`");
        }
        entries.push(call);
        Ok(())
    }

    fn heading(&mut self, block: &mut Block<'a>, section: &mut Section) -> Result<(), Expected> {
        let heading = ["conditions", "actions", "flags", "nextaction"].into_iter().find(|word| self.at(word, ':'));
        let heading = heading.ok_or("`Conditions:`, `Actions:` or `Flags:`")?;
        self.bump();
        self.bump();
        let values = match heading {
            "flags" => &mut block.flags,
            "nextaction" => &mut block.next_action,
            "actions" => {
                *section = Section::Actions;
                return Ok(());
            }
            _ => {
                *section = Section::Conditions;
                block.conditions.get_or_insert_default();
                return Ok(());
            }
        };
        loop {
            let value = self.value(values.len())?;
            values.push(value);
            if !self.eat(',') {
                return self.expect(';', "`,` or `;`");
            }
        }
    }

    fn name(&mut self, disabled: bool) -> Call<'a> {
        let spot = self.bump();
        let name = if let Token::Words(name) = spot.token { name } else { "" };
        Call { name, spot, disabled, values: Vec::new(), suffixes: Vec::new() }
    }

    fn value(&mut self, so_far: usize) -> Result<Spot<'a>, Expected> {
        match self.current.token {
            _ if so_far >= MOST_VALUES => Err("fewer values"),
            Token::Words(_) | Token::Quoted(_) => Ok(self.bump()),
            _ => Err("a value"),
        }
    }

    fn values(&mut self, call: &mut Call<'a>) -> Result<(), Expected> {
        self.expect('(', "`(`")?;
        if self.eat(')') {
            return Ok(());
        }
        loop {
            call.values.push(self.value(call.values.len())?);
            if self.eat(':') {
                call.suffixes.push((call.values.len() - 1, self.value(0)?));
            }
            if !self.eat(',') {
                return self.expect(')', "`,` or `)`");
            }
        }
    }
}
