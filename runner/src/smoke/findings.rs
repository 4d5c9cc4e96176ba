//! An error as the report shows it, and what makes two errors the same.

use std::sync::Arc;

use wowlua_addons::{FAILS_VERSION_CHECK, LACKS_EXTERNALS};
use wowlua_client::{Record, stack_lines};
use wowlua_vm::Traceback;

use super::steps::Taken;
use crate::events::Cause;
use crate::framework::{Explainer, driver};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Error,
    /// A Lua or XML warning.
    Warning,
    /// A protected action that the client refused.
    Refusal,
}

/// Something that the game has and wowlua lacks.
#[derive(Clone, Debug)]
pub struct Gap {
    pub what: String,
    /// The way around it.
    pub help: String,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// As the game's error handler gets it.
    pub message: String,
    /// How often it happened on the first of its flavors.
    pub count: usize,
    pub flavors: Vec<String>,
    /// The innermost line in the user's files, as `path:line` from the addon's folder.
    pub place: Option<String>,
    /// The text of that line.
    pub source: Option<String>,
    /// As `debugstack` shows it.
    pub stack: Vec<String>,
    /// From the write that tainted a value to the call that failed.
    pub taint: Vec<String>,
    pub help: Option<String>,
    /// What the player did before it.
    pub steps: Vec<String>,
    /// Set if the error follows from that, and so may not happen in the game.
    pub gap: Option<Gap>,
    /// A test file that has been seen to fail with this error. Only a run with random steps makes them.
    pub test: Option<String>,
    /// As the failure of a test shows it.
    pub cause: Cause,
}

/// An error's line, and its message without the numbers that may differ from one time to the next.
pub type Key = (String, String);

/// An error, and the play in which it first happened.
pub struct Sighting {
    pub finding: Finding,
    pub flavor: wowlua_api::Flavor,
    pub history: Arc<[Taken]>,
    /// How many of the history's steps had been taken.
    pub length: usize,
}

impl Sighting {
    pub fn steps(&self) -> &[Taken] {
        &self.history[..self.length]
    }
}

fn parts(record: &Record) -> Option<(Kind, String, Option<&Traceback>)> {
    match record {
        Record::Printed(_) => None,
        // The play itself has turned the check on, and the game takes that for no error.
        Record::Error(error) if error.message.ends_with(FAILS_VERSION_CHECK) => None,
        Record::Error(error) => Some((Kind::Error, error.message.clone(), Some(&error.traceback))),
        Record::Warning(warning) => Some((Kind::Warning, warning.message.clone(), None)),
        Record::Refusal(refusal) => {
            Some((Kind::Refusal, refusal.to_string(), Some(&refusal.report.traceback)))
        }
    }
}

/// `None` for a chat line.
pub fn key(record: &Record) -> Option<Key> {
    let (_, message, traceback) = parts(record)?;
    let places =
        || traceback.into_iter().flat_map(Traceback::levels).filter_map(|level| level.place.as_ref());
    let named = places().find(|place| message.as_bytes().starts_with(&place.prefix()));
    Some(match named.or_else(|| places().find(|place| place.path().is_some())) {
        Some(place) => (place.to_string(), without_numbers(&message)),
        // Each flavor's TOC lacks the same libraries.
        None => (String::new(), message[message.find(LACKS_EXTERNALS).unwrap_or(0)..].to_owned()),
    })
}

/// Leaves out addresses too, but not the digits in a name.
fn without_numbers(message: &str) -> String {
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let words = message.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !is_number(word)).collect::<Vec<_>>().join(" ")
}

/// The stack without the step itself and the control that it called, which the game would not have.
fn stack(traceback: &Traceback) -> Vec<String> {
    let mut lines: Vec<_> = stack_lines(traceback).collect();
    if lines.pop_if(|line| line.starts_with(driver::CHUNK)).is_some() {
        lines.pop_if(|line| line.starts_with("[C]"));
    }
    lines
}

impl Finding {
    /// `None` for a chat line.
    pub(super) fn of(record: &Record, explainer: &Explainer) -> Option<Self> {
        let ((kind, message, traceback), mut cause) = (parts(record)?, explainer.record(record)?);
        cause.stack.first_mut().into_iter().for_each(|place| explainer.project.add_source(place));
        let gap = if let Record::Error(error) = record { error.gap.clone() } else { None };
        Some(Self {
            stack: traceback.map(stack).unwrap_or_default(),
            help: cause.help.clone().filter(|_| gap.is_none()),
            gap: gap.map(|gap| Gap { what: gap.what, help: gap.help }),
            kind,
            ..Self::new(message, cause)
        })
    }

    pub(super) fn new(message: String, cause: Cause) -> Self {
        let place = cause.stack.first();
        Self {
            kind: Kind::Error,
            message,
            count: 0,
            flavors: Vec::new(),
            place: place.map(|place| format!("{}:{}", place.path, place.line)),
            source: place.and_then(|place| Some(place.source.as_ref()?.trim().to_owned())),
            stack: Vec::new(),
            taint: cause.taint_chain.clone(),
            help: cause.help.clone(),
            steps: Vec::new(),
            gap: None,
            test: None,
            cause,
        }
    }

    /// Adds the steps after login.
    pub(super) fn reached_by(mut self, steps: &[Taken]) -> Self {
        self.steps
            .extend(steps.iter().map(|taken| taken.step.words.clone()).filter(|words| !words.is_empty()));
        self
    }
}
