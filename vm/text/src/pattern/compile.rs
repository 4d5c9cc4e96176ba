//! From a pattern's text to its items.
//!
//! Patterns have no alternatives or repeated groups, so a match passes each item exactly once, in
//! order. That fixes the number of every capture, and tells us which bytes can follow each
//! repetition, so the matcher need not try the rest of the pattern anywhere else.

use smallvec::SmallVec;

use super::scan::{Set, Stop};
use super::{Error, MAX_CAPTURES};

const MAX_ITEMS: usize = 200_000;

/// A compiled pattern.
#[derive(Debug)]
pub struct Pattern {
    pub(super) items: Vec<Item>,
    pub(super) captures: SmallVec<CaptureKind, 16>,
    pub(super) start: Start,
    /// Set when the pattern opens with a repetition, to the bytes that end it. If a match fails, one
    /// that starts later in the same run would only try the same places again.
    pub(super) leading_run: Option<Stop>,
}

/// Where a match can begin.
#[derive(Debug)]
pub(super) enum Start {
    Anchored,
    Anywhere,
    At(Stop),
    Word(Word),
}

type Word = SmallVec<u8, 16>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CaptureKind {
    Text,
    Position,
    Unfinished,
}

#[derive(Debug)]
#[repr(u8)] // A plain tag is quicker to dispatch on than one packed into a field.
pub(super) enum Item {
    Word(Word),
    One(Set),
    Optional(Set),
    /// `*` and `+`. `retry` holds the bytes worth giving back: those that can also follow.
    Longest {
        stop: Stop,
        least: u8,
        retry: Option<Set>,
    },
    /// `-`. It runs to the next byte that can follow it or is not in its set.
    Shortest {
        set: Set,
        stop: Stop,
    },
    /// Notes the position. Capture `n` has the marks `2n` and `2n + 1`.
    Mark(u8),
    Balanced(u8, u8),
    Frontier(Set),
    SameAs(u8),
    End,
    Raise(Error),
}

impl Pattern {
    /// Compiles `source`, which ends at its first NUL byte.
    pub fn new(source: &[u8]) -> Pattern {
        let source = crate::until_nul(source);
        let body = source.strip_prefix(b"^");
        let mut parser = Parser {
            rest: body.unwrap_or(source),
            items: Vec::with_capacity(source.len().min(8)),
            captures: SmallVec::new(),
        };
        while !parser.rest.is_empty() {
            if let Err(error) = parser.item() {
                parser.items.push(Item::Raise(error));
                break;
            }
        }
        let Parser { mut items, captures, .. } = parser;
        let first_bytes = look_ahead(&mut items);
        let first = items.iter().find(|item| !matches!(item, Item::Mark(_)));
        let start = match first {
            _ if body.is_some() => Start::Anchored,
            Some(Item::Word(word)) => Start::Word(word.clone()),
            _ if first_bytes == Set::ALL => Start::Anywhere,
            _ => Start::At(Stop::new(first_bytes)),
        };
        let leading_run = match first {
            _ if items.iter().any(|item| matches!(item, Item::SameAs(_))) => None,
            Some(Item::Longest { stop, .. }) => Some(*stop),
            Some(Item::Shortest { set, .. }) => Some(Stop::new(!*set)),
            _ => None,
        };
        Pattern { items, captures, start, leading_run }
    }

    /// How many captures the pattern has.
    pub fn capture_count(&self) -> usize {
        self.captures.len()
    }

    /// Whether it starts with `^`.
    pub fn is_anchored(&self) -> bool {
        matches!(self.start, Start::Anchored)
    }
}

/// Tells each repetition what can follow it, and returns the bytes that a match can begin at. The
/// end of the subject is always worth a try, so it needs no place in these sets.
fn look_ahead(items: &mut [Item]) -> Set {
    items.iter_mut().rev().fold(Set::ALL, |next, item| match item {
        Item::Word(word) => Set::of(&word[..1]),
        Item::One(set) => *set,
        Item::Optional(set) => *set | next,
        Item::Longest { least, retry, .. } => {
            let set = retry.unwrap_or(Set::ALL);
            *retry = Some(set & next).filter(|both| *both != Set::EMPTY);
            if *least == 0 { set | next } else { set }
        }
        Item::Shortest { set, stop } => {
            *stop = Stop::new(!*set | next);
            *set | next
        }
        Item::Mark(_) => next,
        Item::Balanced(open, _) => Set::of(&[*open]),
        Item::Frontier(set) => *set & next,
        Item::End => Set::EMPTY,
        Item::SameAs(_) | Item::Raise(_) => Set::ALL,
    })
}

struct Parser<'a> {
    rest: &'a [u8],
    items: Vec<Item>,
    captures: SmallVec<CaptureKind, 16>,
}

impl Parser<'_> {
    fn item(&mut self) -> Result<(), Error> {
        if self.items.len() >= MAX_ITEMS {
            return Err(Error::TooComplex);
        }
        let (item, length) = match *self.rest {
            [b'(', b')', ..] => (self.open(CaptureKind::Position)?, 2),
            [b'(', ..] => (self.open(CaptureKind::Unfinished)?, 1),
            [b')', ..] => (self.close()?, 1),
            [b'$'] => (Item::End, 1),
            [b'%', b'b', open, close, ..] => (Item::Balanced(open, close), 4),
            [b'%', b'b', ..] => return Err(Error::BalanceWithoutPair),
            [b'%', b'f', b'[', ..] => {
                let (set, length) = bracketed(&self.rest[2..])?;
                (Item::Frontier(set), 2 + length)
            }
            [b'%', b'f', ..] => return Err(Error::FrontierWithoutSet),
            [b'%', digit @ b'0'..=b'9', ..] => (self.same_as(digit.wrapping_sub(b'1'))?, 2),
            _ => return self.repetition(),
        };
        self.rest = &self.rest[length..];
        self.items.push(item);
        Ok(())
    }

    fn open(&mut self, kind: CaptureKind) -> Result<Item, Error> {
        let index = self.captures.len();
        if index == MAX_CAPTURES {
            return Err(Error::TooManyCaptures);
        }
        self.captures.push(kind);
        Ok(Item::Mark(2 * index as u8))
    }

    fn close(&mut self) -> Result<Item, Error> {
        let is_open = |kind: &CaptureKind| *kind == CaptureKind::Unfinished;
        let index = self.captures.iter().rposition(is_open).ok_or(Error::UnopenedCapture)?;
        self.captures[index] = CaptureKind::Text;
        Ok(Item::Mark(2 * index as u8 + 1))
    }

    fn same_as(&self, index: u8) -> Result<Item, Error> {
        match self.captures.get(usize::from(index)) {
            Some(CaptureKind::Text) => Ok(Item::SameAs(index)),
            // No text equals a position.
            Some(CaptureKind::Position) => Ok(Item::One(Set::EMPTY)),
            _ => Err(Error::CaptureIndex),
        }
    }

    /// One byte's worth of pattern, with the `?`, `*`, `+` or `-` after it.
    fn repetition(&mut self) -> Result<(), Error> {
        let (set, length) = match *self.rest {
            [b'%'] => return Err(Error::EndsWithEscape),
            [b'%', letter, ..] => (escaped(letter), 2),
            [b'[', ..] => bracketed(self.rest)?,
            [b'.', ..] => (Set::ALL, 1),
            _ => (Set::of(&self.rest[..1]), 1),
        };
        self.rest = &self.rest[length..];
        let item = match self.rest.first() {
            Some(b'?') => Item::Optional(set),
            Some(&suffix @ (b'*' | b'+')) => {
                Item::Longest { stop: Stop::new(!set), least: u8::from(suffix == b'+'), retry: Some(set) }
            }
            Some(b'-') => Item::Shortest { set, stop: Stop::Never },
            _ => {
                match (set.only(), self.items.last_mut()) {
                    (Some(byte), Some(Item::Word(word))) => word.push(byte),
                    (Some(byte), _) => self.items.push(Item::Word(Word::inline([byte]))),
                    (None, _) => self.items.push(Item::One(set)),
                }
                return Ok(());
            }
        };
        self.rest = &self.rest[1..];
        self.items.push(item);
        Ok(())
    }
}

/// Reads the `[set]` that `text` starts with, and returns its length too.
fn bracketed(text: &[u8]) -> Result<(Set, usize), Error> {
    let negated = text.get(1) == Some(&b'^');
    let first = 1 + usize::from(negated);
    // The end is found before ranges are, so `[+-%]]` runs to the second bracket.
    let mut end = first;
    loop {
        match text.get(end).ok_or(Error::UnclosedSet)? {
            b']' if end > first => break,
            b'%' => end += 2,
            _ => end += 1,
        }
    }
    let (mut set, mut members) = (Set::EMPTY, &text[first..end]);
    loop {
        let (more, length) = match *members {
            [] => return Ok((if negated { !set } else { set }, end + 1)),
            [b'%', letter, ..] => (escaped(letter), 2),
            // A range took the first half of `%%`, so the second escapes the closing bracket.
            [b'%'] => (escaped(b']'), 1),
            [low, b'-', high, ..] => (Set::ranges(&[[low, high]]), 3),
            [byte, ..] => (Set::of(&[byte]), 1),
        };
        (set, members) = (set | more, &members[length..]);
    }
}

/// What `%` and this byte stand for. Classes are those of the C locale.
fn escaped(letter: u8) -> Set {
    let class = match letter.to_ascii_lowercase() {
        b'a' => const { Set::ranges(&[*b"az", *b"AZ"]) },
        b'c' => const { Set::ranges(&[[0, 31], [127, 127]]) },
        b'd' => const { Set::ranges(&[*b"09"]) },
        b'l' => const { Set::ranges(&[*b"az"]) },
        b'p' => const { Set::ranges(&[*b"!/", *b":@", *b"[`", *b"{~"]) },
        b's' => const { Set::of(b" \t\n\x0b\x0c\r") },
        b'u' => const { Set::ranges(&[*b"AZ"]) },
        b'w' => const { Set::ranges(&[*b"az", *b"AZ", *b"09"]) },
        b'x' => const { Set::ranges(&[*b"af", *b"AF", *b"09"]) },
        b'z' => const { Set::of(&[0]) },
        _ => return Set::of(&[letter]),
    };
    if letter.is_ascii_uppercase() { !class } else { class }
}
