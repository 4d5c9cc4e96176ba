//! Hears what Blizzard's chat window prints.

use wowlua_vm::{Call, Function, Result, Taint, Value};

use crate::{Client, State};

fn record_line(call: Call<'_>) -> Result<usize> {
    State::of(call.cx).print_value(call.cx, call.value(1));
    Ok(0)
}

impl Client<'_> {
    /// Records the lines of the main chat window from now on, through a secure hook.
    pub(crate) fn listen_to_chat(&self) -> Result<()> {
        self.lua.enter(|cx| {
            let window = cx.globals().peek(cx, "DEFAULT_CHAT_FRAME");
            if window.as_table().is_none() {
                return Ok(());
            }
            let hook: Value = cx.globals().peek(cx, "hooksecurefunc");
            cx.with_taint(Taint::SECURE, || {
                cx.call(hook, (window, "AddMessage", Function::from_fn(cx, record_line)))
            })
        })
    }
}
