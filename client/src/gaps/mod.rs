//! Tells the errors that follow from what wowlua lacks from those that are the addon's own.
//!
//! Each line of addon code that gets nothing, where the game may have given something, is noted. A
//! gap is blamed for an error only if the nil that the error complains of came from such a line,
//! or was left by code that such an error kept from running.

mod absent;
mod blame;
mod flow;
mod skipped;

use std::cell::RefCell;
use std::sync::Arc;

use ahash::HashMap;
use wowlua_vm::{Chunk, Context, Place, Traceback, Value};

pub use self::absent::where_else;
use crate::api::Data;

/// How many callers are noted, so that an answer can be followed out of the addon's own wrappers.
const NOTED_LEVELS: usize = 3;
const MOST_NOTES: usize = 10_000;

/// Something that the game has and wowlua lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub what: String,
    /// The way around it.
    pub help: String,
}

/// A call that got nothing.
struct Note {
    function: &'static str,
    /// What it asked for, unless the function is not modelled at all.
    undefined: Option<(&'static Data, String)>,
    /// The caller and its callers.
    stack: Vec<Place>,
}

impl Note {
    fn gap(&self) -> Gap {
        let function = self.function;
        let fake = || format!("mock.fake(\"{function}\", function() return … end) supplies its answer");
        let Some((Data { noun, control, is_made_up, .. }, id)) = &self.undefined else {
            return Gap { what: format!("{function} is not modelled, and gave nothing"), help: fake() };
        };
        let answer = if *is_made_up { "no real data" } else { "nothing" };
        let define = |control| format!("if the game has it, mock.{control}({id}, {{ … }}) defines it");
        Gap {
            what: format!("the {noun} {id} is not defined, so {function} gave {answer}"),
            help: control.map_or_else(fake, define),
        }
    }
}

type Key = (&'static str, [(usize, u32); NOTED_LEVELS]);

#[derive(Default)]
pub(crate) struct State {
    notes: RefCell<Vec<Note>>,
    /// Where each call's note is.
    index: RefCell<HashMap<Key, usize>>,
    skipped: RefCell<skipped::Skipped>,
}

impl State {
    pub fn note_file(&self, chunk: &Arc<Chunk>) {
        self.skipped.borrow_mut().files.push(chunk.clone());
    }
}

/// Notes what the running native has answered, in place of its last answer to the same caller.
fn note(cx: Context<'_>, function: &'static str, undefined: Option<(&'static Data, String)>, is_gap: bool) {
    let gaps = &crate::State::of(cx).gaps;
    let (mut notes, mut index) = (gaps.notes.borrow_mut(), gaps.index.borrow_mut());
    let stack: [_; NOTED_LEVELS] = std::array::from_fn(|level| cx.thread().place(cx, level + 1));
    let lines =
        stack.each_ref().map(|it| it.as_ref().map_or((0, 0), |it| (Arc::as_ptr(&it.chunk).addr(), it.line)));
    let stack = stack.into_iter().flatten().filter(|_| is_gap);
    match index.get(&(function, lines)) {
        Some(&at) => {
            notes[at].undefined = undefined;
            notes[at].stack.clear();
            notes[at].stack.extend(stack);
        }
        None if is_gap && notes.len() < MOST_NOTES => {
            index.insert((function, lines), notes.len());
            notes.push(Note { function, undefined, stack: stack.collect() });
        }
        None => {}
    }
}

/// The running native has no model, and its answer has a nil or an empty table in it.
pub(crate) fn note_unmodelled(cx: Context<'_>, function: &'static str) {
    note(cx, function, None, true);
}

/// The running native has looked up game data. `missing` is what it did not find.
pub(crate) fn note_lookup(
    cx: Context<'_>,
    function: &'static str,
    missing: Option<(&'static Data, Value<'_>)>,
) {
    if let Some((data, id)) = missing {
        let shown = if id.to_number().is_some() { id.to_string() } else { format!("\"{id}\"") };
        note(cx, function, Some((data, shown)), true);
    } else if !crate::State::of(cx).gaps.notes.borrow().is_empty() {
        note(cx, function, None, false);
    }
}

/// The gap that an error follows from, if there is evidence of one.
pub(crate) fn behind(cx: Context<'_>, message: &str, traceback: &Traceback) -> Option<Gap> {
    // Looking at the UI may run Lua, which may make notes.
    let gaps = &crate::State::of(cx).gaps;
    let (notes, index) = (gaps.notes.take(), gaps.index.take());
    let mut search = blame::Search::new(cx, &notes, traceback);
    let direct = named_in(message).or_else(|| search.explain(message));
    let direct = direct.or_else(|| crate::blizzard::own_failure(cx, traceback));
    let crate::State { config, blizzard, .. } = crate::State::of(cx);
    let is_partial = !blizzard.is_present || blizzard.has_gaps;
    let direct = direct.or_else(|| absent::frame_of_mists(message, config.flavor).filter(|_| is_partial));
    let skipped = &mut *gaps.skipped.borrow_mut();
    let found = direct.map(|gap| (gap, String::new())).or_else(|| skipped.explain(&search.read_from));
    (_, _) = (gaps.notes.replace(notes), gaps.index.replace(index));
    let (gap, how) = found?;
    skipped.note(&gap, traceback);
    Some(if how.is_empty() { gap } else { Gap { what: format!("{}; {how}", gap.what), ..gap } })
}

/// For an error of wowlua's own, which says what is lacking.
fn named_in(message: &str) -> Option<Gap> {
    if let Some((start, rest)) = message.split_once(" is not mocked; ") {
        let function = start.rsplit(' ').next().unwrap_or(start);
        return Some(Gap { what: format!("{function} is not modelled"), help: rest.to_owned() });
    }
    let (start, control) = message.split_once(" is not defined; see ")?;
    let what = start.rsplit(": ").next().unwrap_or(start);
    Some(Gap {
        what: format!("the {what} is not defined"),
        help: format!("if the game has it, {control} defines it"),
    })
}

/// For a nil that was read from a frame or a table of the default UI.
fn in_ui<'gc>(cx: Context<'gc>, owner: Value<'gc>, key: Option<&[u8]>) -> Option<Gap> {
    let key = key.and_then(|key| str::from_utf8(key).ok());
    let name = crate::builtin::lacking(cx, owner, key)?;
    let key = key.map_or("this entry".into(), |key| format!("`{key}`"));
    Some(outline_gap(format!("{name}, which lacks {key}")))
}

/// For a nil that a method of a frame gave.
fn from_games_frame<'gc>(cx: Context<'gc>, frame: Value<'gc>, method: &str) -> Option<Gap> {
    let name = crate::builtin::games_frame(cx, frame)?;
    Some(outline_gap(format!("{name}, whose `{method}` gave nothing")))
}

fn outline_gap(subject: String) -> Gap {
    Gap {
        what: format!("the built-in UI has only the outline of {subject}"),
        help: "if the game has that, `--blizzard-ui DIR` loads it with Blizzard's own UI".into(),
    }
}
