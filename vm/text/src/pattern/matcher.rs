//! Runs a compiled pattern over a subject.
//!
//! Nothing recurses. A repetition that could have ended elsewhere leaves a choice on a stack, at
//! most one for each item, and a failure takes up the latest.

use std::ops::Range;

use smallvec::SmallVec;

use super::compile::{CaptureKind, Item, Pattern, Start};
use super::scan::{find_plain, has_at};
use super::{Error, MAX_CAPTURES};

/// Scanning this many bytes takes about as long as one item, or one Lua instruction.
const BYTES_PER_STEP: usize = 4;

/// What a pair of parentheses caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture<'s> {
    Text(&'s [u8]),
    /// From `()`. The first byte is at 1.
    Position(usize),
}

/// Searches one subject for one pattern, and holds the captures of the latest match.
pub struct Matcher<'p, 's> {
    pattern: &'p Pattern,
    subject: &'s [u8],
    whole: Range<usize>,
    marks: [usize; 2 * MAX_CAPTURES],
    /// In bytes scanned.
    work: u64,
    work_limit: u64,
}

/// A repetition to come back to: it began at `from` and now ends at `to`.
struct Choice {
    item: usize,
    from: usize,
    to: usize,
}

impl<'p, 's> Matcher<'p, 's> {
    #[inline]
    pub fn new(pattern: &'p Pattern, subject: &'s [u8]) -> Self {
        Matcher { pattern, subject, whole: 0..0, marks: [0; 2 * MAX_CAPTURES], work: 0, work_limit: 0 }
    }

    /// The work that the latest search took. It depends only on the pattern and the subject.
    #[inline]
    pub fn steps(&self) -> usize {
        (self.work / BYTES_PER_STEP as u64) as usize + 1
    }

    /// The first match that starts at or after `from`, or exactly there if the pattern is anchored.
    /// The search is abandoned after about `step_limit` steps.
    pub fn find(&mut self, mut from: usize, step_limit: u64) -> Result<Option<Range<usize>>, Error> {
        (self.work, self.work_limit) = (0, step_limit.saturating_mul(BYTES_PER_STEP as u64));
        let (pattern, subject) = (self.pattern, self.subject);
        let mut choices = SmallVec::new();
        while from <= subject.len() {
            let start = match &pattern.start {
                Start::Anchored | Start::Anywhere => from,
                Start::At(stop) => stop.find(subject, from),
                Start::Word(word) => find_plain(subject, word, from).unwrap_or(subject.len()),
            };
            self.work += (start - from) as u64;
            if let Some(end) = self.match_at(start, &mut choices)? {
                self.whole = start..end;
                return Ok(Some(start..end));
            }
            if pattern.is_anchored() {
                break;
            }
            from = 1 + pattern.leading_run.as_ref().map_or(start, |stop| stop.find(subject, start));
        }
        Ok(None)
    }

    #[inline(always)]
    fn match_at(&mut self, mut at: usize, choices: &mut SmallVec<Choice, 8>) -> Result<Option<usize>, Error> {
        let (items, subject) = (&self.pattern.items[..], self.subject);
        let mut next = 0;
        while let Some(item) = items.get(next) {
            let from = at;
            let mut choose = |from, to| choices.push(Choice { item: next, from, to });
            let matched = match item {
                Item::Word(word) => {
                    at += word.len();
                    has_at(subject, from, word)
                }
                Item::One(set) => {
                    at += 1;
                    subject.get(from).is_some_and(|&byte| set.contains(byte))
                }
                Item::Optional(set) => {
                    if subject.get(from).is_some_and(|&byte| set.contains(byte)) {
                        at += 1;
                        choose(from, at);
                    }
                    true
                }
                Item::Longest { stop, least, retry } => {
                    at = stop.find(subject, from);
                    let shortest = from + usize::from(*least);
                    if retry.is_some() && at > shortest {
                        choose(shortest, at);
                    }
                    at >= shortest
                }
                Item::Shortest { set, stop } => {
                    at = stop.find(subject, from);
                    if subject.get(at).is_some_and(|&byte| set.contains(byte)) {
                        choose(from, at);
                    }
                    true
                }
                Item::Mark(mark) => {
                    self.marks[usize::from(*mark) % (2 * MAX_CAPTURES)] = at;
                    next += 1;
                    continue;
                }
                Item::Balanced(open, close) => {
                    subject.get(from) == Some(open) && skip_balanced(subject, &mut at, *open, *close)
                }
                Item::Frontier(set) => {
                    let inside = |index| set.contains(subject.get(index).copied().unwrap_or(0));
                    inside(at) && !inside(at.wrapping_sub(1))
                }
                Item::SameAs(index) => {
                    let text = self.marked(usize::from(*index));
                    at += text.len();
                    has_at(subject, from, text)
                }
                Item::End => at == subject.len(),
                Item::Raise(error) => return Err(*error),
            };
            self.work += (BYTES_PER_STEP + at - from) as u64;
            next += 1;
            if !matched {
                if self.work > self.work_limit {
                    return Err(Error::OutOfSteps);
                }
                match self.backtrack(choices) {
                    Some(resumed) => (next, at) = resumed,
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(at))
    }

    /// Takes up the latest choice that has anything left to try: the item and place to go on from.
    #[inline(always)]
    fn backtrack(&mut self, choices: &mut SmallVec<Choice, 8>) -> Option<(usize, usize)> {
        loop {
            let Choice { item, from, to } = choices.pop()?;
            match &self.pattern.items[item] {
                Item::Longest { retry: Some(retry), .. } => {
                    let run = &self.subject[from..to];
                    if let Some(length) = run.iter().rposition(|&byte| retry.contains(byte)) {
                        let to = from + length;
                        choices.push(Choice { item, from, to });
                        return Some((item + 1, to));
                    }
                }
                Item::Shortest { .. } => return Some((item, to + 1)),
                _ => return Some((item + 1, from)),
            }
        }
    }

    #[inline]
    fn marked(&self, index: usize) -> &'s [u8] {
        &self.subject[self.marks[2 * index]..self.marks[2 * index + 1]]
    }

    /// A capture of the latest match, from 0. In a pattern with none, capture 0 is the whole match.
    #[inline]
    pub fn capture(&self, index: usize) -> Result<Capture<'s>, Error> {
        match self.pattern.captures.get(index) {
            Some(CaptureKind::Text) => Ok(Capture::Text(self.marked(index))),
            Some(CaptureKind::Position) => Ok(Capture::Position(self.marks[2 * index] + 1)),
            Some(CaptureKind::Unfinished) => Err(Error::UnfinishedCapture),
            None if index == 0 => Ok(Capture::Text(&self.subject[self.whole.clone()])),
            None => Err(Error::CaptureIndex),
        }
    }

    /// Splits the next piece off a `gsub` replacement string and gives what it stands for in the
    /// latest match. Going piece by piece lets the caller bound the size of the result.
    #[inline]
    pub fn expand<'t>(&self, template: &mut &'t [u8]) -> Result<Capture<'t>, Error>
    where
        's: 't,
    {
        let (piece, length) = match **template {
            // Lua escapes the NUL that ends its strings.
            [b'%'] => (Capture::Text(b"\0"), 1),
            [b'%', b'0', ..] => (Capture::Text(&self.subject[self.whole.clone()]), 2),
            [b'%', digit @ b'1'..=b'9', ..] => (self.capture(usize::from(digit - b'1'))?, 2),
            [b'%', ..] => (Capture::Text(&template[1..2]), 2),
            _ => {
                let length = template.iter().take_while(|&&byte| byte != b'%').count();
                (Capture::Text(&template[..length]), length)
            }
        };
        *template = &template[length..];
        Ok(piece)
    }
}

/// Moves `at` from an opening byte to just past its partner, or to the end if it has none.
fn skip_balanced(subject: &[u8], at: &mut usize, open: u8, close: u8) -> bool {
    let mut depth = 1usize;
    let partner = subject[*at + 1..].iter().position(|&byte| {
        if byte == close {
            depth -= 1;
        } else if byte == open {
            depth += 1;
        }
        depth == 0
    });
    *at = partner.map_or(subject.len(), |offset| *at + offset + 2);
    partner.is_some()
}
