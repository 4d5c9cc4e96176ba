//! What the client does only for Blizzard's own UI, when a user's copy of that takes the place of
//! the built-in one. `loader` runs its addons.

pub(crate) mod aura_options;
mod chat;
mod delegates;
mod environment;
mod stand_ins;

use std::cell::{Cell, OnceCell, RefCell};

use wowlua_vm::{
    Context, FunctionHandle, Result, Table, TableHandle, Taint, Traceback, Value, Values, Variadic,
};

pub(crate) use self::delegates::{call_securely, method_delegate};
pub(crate) use self::environment::{install, is_caller_secure_only, is_secure_only, secure_environment};
pub(crate) use self::stand_ins::{
    fill_gaps, function_stand_in, globals_of_running_file, stand_in, string_for_xml,
};
use crate::api::{api, structure};
use crate::gaps::Gap;
use crate::widgets::{self, Object};
use crate::{Client, Config};

#[derive(Default)]
pub(crate) struct State {
    pub is_present: bool,
    /// Whether the copy lacks addons that the flavor has.
    pub has_gaps: bool,
    missed: stand_ins::Missed,
    methods: delegates::Methods,
    pub were_globals_walked: Cell<bool>,
    /// Whether its addons are loading at startup. No other code has run yet.
    pub is_starting: Cell<bool>,
    secure_environment: OnceCell<TableHandle>,
    /// What the UI has given the client to run a line of a macro with.
    line_runner: RefCell<Option<FunctionHandle>>,
    /// Set by `/stopmacro`.
    is_macro_stopped: Cell<bool>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        Self {
            is_present: config.addons.has_blizzard_ui(),
            has_gaps: config.addons.has_gaps(),
            ..Self::default()
        }
    }
}

/// Whether Blizzard's code called the running native, even if an addon has tainted the execution.
pub(crate) fn is_caller(cx: Context<'_>) -> bool {
    crate::State::of(cx).blizzard.is_present && runs_at(cx, 1)
}

fn runs_at(cx: Context<'_>, level: usize) -> bool {
    cx.thread()
        .function(cx, level)
        .and_then(|function| function.prototype())
        .is_some_and(|it| is_blizzards(it.0))
}

pub(crate) fn is_blizzards(chunk: &wowlua_vm::Chunk) -> bool {
    chunk.name().starts_with(b"@Interface/AddOns/Blizzard_")
}

/// For an error that Blizzard's code has raised with no sign of an addon: no taint, and none of its functions.
pub(crate) fn own_failure(cx: Context<'_>, traceback: &Traceback) -> Option<Gap> {
    /// These carry out an addon's attributes and snippets without its taint.
    const PROXIES: [&str; 2] = ["/SecureTemplates.lua", "/Blizzard_RestrictedAddOnEnvironment/"];
    let state = crate::State::of(cx);
    let places = traceback.levels().filter_map(|level| level.place.as_ref());
    let files = places.filter_map(|place| match state.inline_script(&place.chunk) {
        Some((file, _)) => Some(file),
        None => place.chunk.name().strip_prefix(b"@").map(|name| String::from_utf8_lossy(name).into_owned()),
    });
    let files: Vec<String> = files.filter(|file| file.starts_with("Interface/AddOns/")).collect();
    let is_own = |file: &String| {
        file.starts_with("Interface/AddOns/Blizzard_") && !PROXIES.iter().any(|proxy| file.contains(proxy))
    };
    (state.blizzard.is_present && cx.is_secure() && !files.is_empty() && files.iter().all(is_own)).then(
        || Gap {
            what: "Blizzard's code failed untainted, so wowlua or this copy of the UI may lack something"
                .into(),
            help:
                "it is the addon's doing only if the addon has moved, hidden or changed the frames involved"
                    .into(),
        },
    )
}

/// Runs the lines of a macro through the UI's chat, with the caller's taint.
pub(crate) fn run_macro(client: &Client, body: &str) -> Result<()> {
    let state = &client.state.blizzard;
    let Some(runner) = state.line_runner.borrow().clone() else { return Ok(()) };
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '-']));
    state.is_macro_stopped.set(false);
    for line in lines.take_while(|_| !state.is_macro_stopped.get()) {
        client.run_handler_as(client.lua.taint(), &runner, line)?;
    }
    Ok(())
}

/// Runs a line that the player has typed. False if it is none of the game's own commands.
pub(crate) fn run_command(client: &Client, line: &str) -> Result<bool> {
    let command = line.split_ascii_whitespace().next().unwrap_or_default();
    let is_known =
        client.state.blizzard.line_runner.borrow().is_some() && client.state.config.is_command(command);
    if is_known {
        client.with_hardware_event(|| client.lua.with_taint(Taint::SECURE, || run_macro(client, line)))?;
    }
    Ok(is_known)
}

/// The colours of the game's database, from which the UI makes `NORMAL_FONT_COLOR` and its kin.
fn colors(cx: Context<'_>) -> Result<Vec<Table<'_>>> {
    let describe = |(name, [r, g, b, a]): (&str, [f64; 4])| {
        let color = widgets::color_table(cx, wowlua_ui::Color::new(r, g, b, a))?;
        structure(cx, "DBColorExport", &[("baseTag", cx.string(name).into()), ("color", color.into())])
    };
    wowlua_builtin::facts::colors(crate::State::of(cx).config.flavor).map(describe).collect()
}

api! {
    fn C_UIColor.GetColors(cx: Context<'gc>) -> Result<Vec<Table<'gc>>> { colors(cx) }

    fn C_Macro.SetMacroExecuteLineCallback(state: &State, runner: FunctionHandle) {
        state.blizzard.line_runner.replace(Some(runner));
    }

    fn StopMacro(state: &State) { state.blizzard.is_macro_stopped.set(true) }

    fn CreateSecureDelegate(cx: Context<'gc>, function: Value<'gc>) -> Value<'gc> { delegates::secure_delegate(cx, function, false) }

    fn CreateForbiddenFrame(client: &Client, arguments: Variadic<wowlua_vm::ValueHandle>) -> Result<Object> {
        let create = crate::api::global(client, "CreateFrame")?;
        let frame: Object = client.lua.call(create, arguments)?;
        client.lua.enter(|cx| widgets::forbid(cx, frame.0));
        Ok(frame)
    }

    fn GetForbiddenObjectTable(cx: Context<'gc>, object: Object) -> Table<'gc> { widgets::forbidden_table(cx, object.0) }

    fn secretunwrap(_: &State, values: Values<'gc>) -> Variadic<Value<'gc>> { Variadic(values.map(Value::reveal).collect()) }

    /// The code has only its caller's taint.
    fn loadstring_untainted(cx: Context<'gc>, source: &[u8], name: Option<&[u8]>) -> Result<Variadic<Value<'gc>>> {
        crate::lua::load_with_taint(cx, source, name, cx.taint())
    }
}
