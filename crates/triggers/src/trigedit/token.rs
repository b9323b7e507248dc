//! The words of TrigEdit text.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until, take_while, take_while1};
use nom::character::complete::{char, none_of, one_of};
use nom::combinator::{map, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::input::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a number or bare words, which may have spaces inside.
    Words(&'a str),
    /// What stands between the quotes, still escaped.
    Quoted(&'a str),
    /// One of `(){},;:`.
    Mark(char),
    /// Something that cannot be read, and why.
    Broken(&'static str),
    End,
}

/// A token, and where it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot<'a> {
    pub(super) token: Token<'a>,
    pub(super) line: usize,
    column: usize,
}

impl Spot<'_> {
    pub(super) fn place(&self) -> Place {
        Place::Text { line: self.line, column: self.column }
    }
}

const MARKS: &str = "(){},;:";

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Joining files leaves byte order marks in the middle, and DOS ends a file with Ctrl-Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{1A}')
}

fn blank(input: &str) -> IResult<&str, usize> {
    let line_comment = preceded(tag("//"), take_till(is_line_end));
    let block_comment = delimited(tag("/*"), take_until("*/"), tag("*/"));
    // Merging files by hand can join the ruled line that editors put between triggers to the next trigger.
    let rule = delimited(tag("//---"), take_while(|character| character == '-'), (tag("//"), peek(tag("Trigger("))));
    many0_count(alt((take_while1(is_blank), rule, line_comment, block_comment))).parse(input)
}

fn quoted(input: &str) -> IResult<&str, Token<'_>> {
    let plain = take_till1(|character| matches!(character, '"' | '\\') || is_line_end(character));
    let body = recognize(many0_count(alt((plain, recognize((char('\\'), opt(none_of("\r\n"))))))));
    let closed = |(body, quote): (_, Option<char>)| match quote {
        Some(_) => Token::Quoted(body),
        None => Token::Broken("this text has no closing quote on its line; write a line break as `\\n`"),
    };
    map(preceded(char('"'), (body, opt(char('"')))), closed).parse(input)
}

fn words(input: &str) -> IResult<&str, Token<'_>> {
    let ends = |character| matches!(character, '(' | ')' | '{' | '}' | ',' | ';' | ':' | '"' | '/' | '\n' | '\r');
    map(take_till1(ends), |words: &str| Token::Words(words.trim_end_matches(is_blank))).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    alt((
        map(one_of(MARKS), Token::Mark),
        quoted,
        value(Token::Broken("curly quotes do not mark a text; use straight ones (\")"), one_of("“”„")),
        words,
        value(Token::Broken("this comment has no closing `*/`"), (tag("/*"), take_while(|_| true))),
        value(Token::Broken("a comment starts with two slashes"), char('/')),
    ))
    .parse(input)
}

/// Hands out tokens, and keeps count of lines and columns.
pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    column: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.strip_prefix('\u{FEFF}').unwrap_or(text), line: 1, column: 1 }
    }

    pub(super) fn next(&mut self) -> Spot<'a> {
        self.advance_to(blank(self.rest).map_or(self.rest, |(rest, _)| rest));
        let (rest, token) = token(self.rest).unwrap_or(("", Token::End));
        let spot = Spot { token, line: self.line, column: self.column };
        self.advance_to(rest);
        spot
    }

    fn advance_to(&mut self, rest: &'a str) {
        let bytes = self.rest.as_bytes();
        for (index, &byte) in bytes[..bytes.len() - rest.len()].iter().enumerate() {
            match byte {
                b'\r' if bytes.get(index + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                // The later bytes of a character.
                0x80..=0xBF => {}
                _ => self.column += 1,
            }
        }
        self.rest = rest;
    }
}
