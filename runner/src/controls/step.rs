//! An action as calls of `wowlua:mock`, which can be made now and written into a test for later.

use serde_json::Value as Json;
use wowlua_client::{Client, inspect};
use wowlua_ui::WidgetId;
use wowlua_vm::{Error, ErrorKind, FunctionHandle, Result, ValueHandle, Variadic};

use super::Answer;
use super::naming::lua_expression;
use crate::events::Cause;
use crate::framework::show::show_all;
use crate::framework::{Harness, TEST_INSTRUCTIONS, did_you_mean, mock};
use crate::profiles::to_lua;

#[derive(Default)]
pub struct Step {
    parts: Vec<Part>,
    /// A control without arguments that lets go of something, also after a failure.
    last: Option<&'static str>,
}

enum Part {
    /// The frame, with the Lua that finds it, comes before the other arguments, which are Lua too.
    Call {
        control: &'static str,
        frame: Option<(WidgetId, String)>,
        arguments: Vec<String>,
    },
    Script {
        function: FunctionHandle,
        text: String,
    },
}

/// Why a step has failed.
pub struct Failure {
    pub message: String,
    /// The statements of a test that does what the step has done until then.
    pub source: Vec<String>,
}

fn compiles(client: &Client, source: &str) -> bool {
    client.lua.compile(source, "=script").is_ok()
}

/// Otherwise it is the fault of whoever wrote the step.
fn is_in_addon(client: &Client, error: &Error) -> bool {
    error.traceback().is_some_and(|traceback| !super::explainer(client).stack(traceback).is_empty())
}

/// As `tostring` gives for an object. It counts the objects before it, of which a test makes others.
fn has_address(text: &str) -> bool {
    ["table", "function", "thread", "userdata"].iter().any(|kind| text.contains(&format!("{kind}: 0x")))
}

/// The script as a function, and the arguments that it needs.
fn as_function(client: &Client, script: &str) -> (String, &'static str) {
    let start = if compiles(client, &format!("return {script}")) { "return " } else { "" };
    let function = |parameters| format!("function({parameters})\n  {start}{}\nend", script.trim());
    let dots = if compiles(client, &format!("return {}", function(""))) { "" } else { "..." };
    (function(dots), dots)
}

fn literals(values: &[Json]) -> Vec<String> {
    let given = values.iter().rposition(|value| !value.is_null()).map_or(0, |last| last + 1);
    let literal = |value: &Json| match value.as_f64() {
        Some(number) => number.to_string(),
        None => to_lua(value).replace('\n', " "),
    };
    values[..given].iter().map(literal).collect()
}

/// Statements or an expression as one statement, which neither leaves a local behind nor returns.
fn statement(client: &Client, script: &str) -> String {
    let is_statement = compiles(client, script);
    let script = format!("{}{}", if is_statement { "" } else { "local _ = " }, script.trim());
    let has = |word: &str| {
        let mut tokens = wowlua_syntax::token_spans(script.as_bytes());
        tokens.any(|span| script[span.start as usize..span.end as usize] == *word)
    };
    let arguments = if has("...") { Step::ADDON_ARGUMENTS } else { "" };
    if has("return") || has("...") {
        format!("do\n  local function step(...)\n    {script}\n  end\n  step({arguments})\nend")
    } else if has("local") || script.starts_with('(') {
        format!("do\n  {script}\nend")
    } else {
        script
    }
}

impl Step {
    /// What the source of a step may call the `...` of its test file.
    pub const ADDON_ARGUMENTS: &str = "addonName, addonTable";

    pub(super) fn call(mut self, control: &'static str, arguments: &[Json]) -> Self {
        self.parts.push(Part::Call { control, frame: None, arguments: literals(arguments) });
        self
    }

    pub(super) fn call_on(
        mut self,
        client: &Client,
        control: &'static str,
        id: WidgetId,
        arguments: &[Json],
    ) -> Self {
        let frame = Some((id, lua_expression(client, id)));
        self.parts.push(Part::Call { control, frame, arguments: literals(arguments) });
        self
    }

    pub(super) fn finally(self, control: &'static str) -> Self {
        Self { last: Some(control), ..self }
    }

    /// Statements, or an expression. `...` is the addon's name and table.
    pub(super) fn script(client: &Client, script: &str) -> Answer<Self> {
        let compile = |start: &str| client.lua.compile(format!("{start}{script}"), "=script");
        let start = if compile("return ").is_ok() { "return " } else { "" };
        compile(start).map_err(|error| error.to_string())?;
        let source = format!("local mock = ... return (function(...) {start}{script}\nend)(select(2, ...))");
        let function = client.lua.load(source, "=script").map_err(|error| error.to_string())?;
        Ok(Self { parts: vec![Part::Script { function, text: script.to_owned() }], last: None })
    }

    /// What a test makes of Lua that was evaluated: an expectation if its first value is `seen`, and that is
    /// plain. `None` for an expression that can only have been read.
    pub fn check(client: &Client, script: &str, seen: Option<&str>) -> Option<String> {
        let compiles = |source: String| compiles(client, &source);
        let expression = script.trim().strip_prefix("return ").unwrap_or(script).trim();
        let is_literal = |text: &&str| {
            let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
            (is_number || text.starts_with('"') || ["true", "false", "nil"].contains(text))
                && !has_address(text)
                && compiles(format!("return {text}"))
        };
        let expectation = seen.filter(is_literal).map(|value| {
            // A comment at the end would take the rest of the line with it.
            if compiles(format!("return select(1, {expression})")) {
                return format!("t.expect({expression}).toBe({value})");
            }
            let (function, arguments) = as_function(client, script);
            format!("t.expect(({function})({arguments})).toBe({value})")
        });
        match expectation.filter(|source| compiles(source.clone())) {
            Some(source) => Some(statement(client, &source)),
            None if compiles(format!("return {expression}")) && !compiles(expression.into()) => None,
            None => Some(statement(client, script)),
        }
    }

    /// What a test makes of Lua that has failed. An error in the addon is to fail the test too. After
    /// a mistake in the script itself, only what its earlier statements have done counts.
    pub fn failed(client: &Client, script: &str, error: &Error) -> Option<String> {
        if is_in_addon(client, error) {
            return Some(statement(client, script));
        }
        if !error.is_catchable() || compiles(client, &format!("return {script}")) {
            return None;
        }
        let (function, arguments) = as_function(client, script);
        let comma = if arguments.is_empty() { "" } else { ", " };
        Some(statement(client, &format!("pcall({function}{comma}{arguments})")))
    }

    /// The statements of a test that does the same.
    pub fn source(&self, client: &Client) -> Vec<String> {
        let source = |part: &Part| match part {
            Part::Call { control, frame, arguments } => {
                let all: Vec<&str> =
                    frame.iter().map(|frame| &frame.1).chain(arguments).map(String::as_str).collect();
                format!("mock.{control}({})", all.join(", "))
            }
            Part::Script { text, .. } => statement(client, text),
        };
        self.parts.iter().map(source).chain(self.last.map(|control| format!("mock.{control}()"))).collect()
    }

    /// Runs as test code does: tainted by the addon, and on a budget. Gives what a script has returned.
    pub fn run(&self, client: &Client) -> std::result::Result<Option<String>, Failure> {
        let (lua, project) = (client.lua, &Harness::of(client.lua).project);
        let budget = project.settings.limits.test_instructions.map_or(TEST_INSTRUCTIONS, u64::from);
        let as_test = |part: &Part| {
            lua.with_taint(client.addon_taint(project.name()), || {
                lua.with_budget(budget, || part.run(client))
            })
        };
        let outcome = self.parts.iter().try_fold(None, |_, part| as_test(part));
        let last =
            self.last.map(|control| as_test(&Part::Call { control, frame: None, arguments: Vec::new() }));
        match outcome.and_then(|shown| last.transpose().map(|_| shown)) {
            // A reload ends the code that has caused it, and the session carries it out.
            Err(_) if Harness::of(lua).is_stopping() => Ok(None),
            outcome => outcome.map_err(|error| Failure {
                message: self.explain(client, &error),
                source: match &self.parts[..] {
                    [Part::Script { text, .. }] => Self::failed(client, text, &error).into_iter().collect(),
                    _ if is_in_addon(client, &error) => self.source(client),
                    _ => Vec::new(),
                },
            }),
        }
    }

    fn explain(&self, client: &Client, error: &Error) -> String {
        let message = error.to_string();
        let is_script = matches!(self.parts[..], [Part::Script { .. }]);
        if matches!(error.kind(), ErrorKind::Budget) {
            return format!(
                "{message}, and was stopped. If this is no endless loop, take smaller steps, or raise \
                 test.limits.test-instructions in wowlua.json"
            );
        }
        if !is_script {
            let bare = message.strip_prefix("mock.").and_then(|rest| rest.split_once(": "));
            return bare.map_or(&*message, |(_, cause)| cause).to_owned();
        }
        let missing = message.split_once("attempt to call ").and_then(|(_, rest)| rest.split('\'').nth(1));
        let hint = missing.map(|name| {
            let controls = mock::SUBJECTS.iter().flat_map(|subject| subject.controls);
            let nearest = did_you_mean(name, controls.map(|control| control.path[control.path.len() - 1]));
            format!("\nthe reference of wowlua:mock lists the controls{nearest}")
        });
        let Cause { message, stack, .. } = super::explainer(client).error(error);
        let stack = stack.iter().take(5).map(|place| format!("\nat {}:{}", place.path, place.line));
        message + &stack.collect::<String>() + &hint.unwrap_or_default()
    }
}

impl Part {
    fn run(&self, client: &Client) -> Result<Option<String>> {
        let (lua, mock) = (client.lua, Harness::mock(client.lua)?);
        match self {
            Self::Call { control, frame, arguments } => {
                let source = format!("return {}", arguments.join(", "));
                let Variadic::<ValueHandle>(rest) = lua.unseen(|| lua.eval(source))?;
                let frame = frame
                    .iter()
                    .map(|(id, _)| lua.enter(|cx| ValueHandle::new(cx, inspect::table_of(cx, *id))));
                let values: Vec<_> = frame.chain(rest).collect();
                mock.get::<FunctionHandle>(lua, *control)?.call(lua, &values[..]).map(|()| None)
            }
            Self::Script { function, .. } => {
                let addon = Harness::of(lua).project.name();
                let Variadic::<ValueHandle>(values) =
                    function.call(lua, (mock, addon, client.addon_table(addon)))?;
                let shown =
                    lua.enter(|cx| show_all(cx, &values.iter().map(|it| it.value(cx)).collect::<Vec<_>>()));
                Ok((!values.is_empty()).then_some(shown))
            }
        }
    }
}
