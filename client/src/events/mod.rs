//! Fires events.
//!
//! Payloads are not checked here: the client's own are right, and a test's are checked before.

mod listeners;

use std::cell::{Cell, RefCell};
use std::fmt::Write;
use std::rc::Rc;

use bstr::ByteSlice;
use smallvec::SmallVec;
use wowlua_vm::{Context, IntoLuaMulti, Result, Taint, ValueHandle, View};

pub(crate) use self::listeners::Listeners;
use crate::{Cause, Client, builtin, widgets};

/// Values that outlive any scope, to call a function with.
pub type Args = [ValueHandle];

/// An event's name and then its payload, as `OnEvent` gets them after the frame.
type Message = SmallVec<ValueHandle, 4>;

type Watcher = dyn Fn(&Client, &str, &Args) -> Result<()>;

/// Names a watcher, to remove it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WatchId(u64);

#[derive(Default)]
pub(crate) struct Dispatch {
    watchers: RefCell<Vec<(WatchId, Rc<Watcher>)>>,
    watchers_added: Cell<u64>,
}

impl Client<'_> {
    /// Runs the `OnEvent` of every listener before it returns.
    pub fn fire_event(&self, name: &str, payload: impl for<'gc> IntoLuaMulti<'gc>) -> Result<()> {
        let message = self.message(name, payload)?;
        self.dispatching(crate::Dispatch::Event(name), || self.tell_listeners(name, &message))
    }

    /// Calls `watcher` with the name and payload of each event, just before its listeners.
    pub fn watch_events(&self, watcher: Rc<Watcher>) -> WatchId {
        let dispatch = &self.state.dispatch;
        let id = WatchId(dispatch.watchers_added.replace(dispatch.watchers_added.get() + 1));
        dispatch.watchers.borrow_mut().push((id, watcher));
        id
    }

    pub fn unwatch(&self, id: WatchId) {
        self.state.dispatch.watchers.borrow_mut().retain(|(other, _)| *other != id);
    }

    /// An event comes from the client, so its values are secure whoever set it off.
    fn message(&self, name: &str, payload: impl for<'gc> IntoLuaMulti<'gc>) -> Result<Message> {
        self.lua.with_stack(|stack| {
            stack.enter(|call| {
                call.cx.with_taint(Taint::SECURE, || call.ret((name, payload)))?;
                let values = call.values_from(0).map(|value| value.with_taint(Taint::SECURE));
                Ok(values.map(|value| ValueHandle::new(call.cx, value)).collect())
            })
        })
    }

    fn tell_listeners(&self, name: &str, message: &Args) -> Result<()> {
        let payload = &message[1..];
        let watchers = self.state.dispatch.watchers.borrow().clone();
        for (_, watcher) in watchers {
            watcher(self, name, payload)?;
        }
        builtin::before_event(self, name, message)?;

        let listeners = &self.state.events;
        let audience = self.lua.enter(|cx| {
            self.state.note_activity(Cause::Event(describe(cx, name, payload)));
            let unit = payload.first().and_then(|first| first.value(cx).reveal().as_str());
            listeners.borrow().audience(name, unit.map(|unit| unit.as_bytes()))
        });
        let departures = listeners.borrow().departures();
        let mut underway = self.state.trace.event_begins(self);
        for frame in audience {
            if listeners.borrow().departures() == departures || listeners.borrow().hears(frame, name) {
                underway.iter_mut().for_each(|underway| underway.frames.push(frame));
                widgets::on_event(self, frame, message)?;
            }
        }
        underway.into_iter().for_each(|underway| self.state.trace.event_ends(self, underway, name, payload));
        Ok(())
    }
}

fn describe(cx: Context<'_>, name: &str, payload: &Args) -> String {
    const SHOWN_VALUES: usize = 4;
    const SHOWN_BYTES: usize = 40;
    let mut text = name.to_owned();
    for (index, value) in payload.iter().take(SHOWN_VALUES).enumerate() {
        text.push_str(if index == 0 { "(" } else { ", " });
        let value = value.value(cx);
        // Writing to a string cannot fail.
        let _ = match value.view() {
            View::String(string) if string.len() > SHOWN_BYTES => {
                write!(text, "{:?}...", string.as_bytes()[..SHOWN_BYTES].as_bstr())
            }
            View::String(string) => write!(text, "{:?}", string.as_bytes().as_bstr()),
            View::Nil | View::Boolean(_) | View::Number(_) => write!(text, "{value}"),
            View::Secret(_) => write!(text, "<secret>"),
            _ => write!(text, "<{}>", value.type_name()),
        };
    }
    match payload.len() {
        0 => text,
        1..=SHOWN_VALUES => text + ")",
        _ => text + ", ...)",
    }
}
