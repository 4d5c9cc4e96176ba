//! Turns errors and the client's records into causes that point at the user's own files.

use wowlua_client::{Client, Record, ScriptError, TaintReport};
use wowlua_vm::{Error, ErrorKind, Traceback};

use super::show::show;
use super::{did_you_mean, mock};
use crate::events::{Activity, Cause, Failure, Place};
use crate::package::Project;

/// Each cause reads a source file, and a report shows fewer than this.
const MOST_CAUSES: usize = 50;
/// Reports keep every failure of a run, so each has a bounded size.
const MOST_PRINTED: usize = 100;
const MOST_TEXT_BYTES: usize = 16 << 10;

pub struct Explainer<'a> {
    pub client: Client<'a>,
    pub project: &'a Project,
}

impl Explainer<'_> {
    /// `None` for a place in code that is none of the user's.
    pub fn place(&self, place: &wowlua_vm::Place) -> Option<Place> {
        let path = String::from_utf8_lossy(place.path()?);
        self.project.place(&self.client.state.config.addons, &path, place.line)
    }

    pub fn stack(&self, traceback: &Traceback) -> Vec<Place> {
        let mut stack: Vec<Place> =
            traceback.levels().filter_map(|level| self.place(level.place.as_ref()?)).collect();
        stack.dedup();
        stack
    }

    /// An error that ended test code.
    pub fn error(&self, error: &Error) -> Cause {
        let cause = self.located(&self.message(error), error.traceback().unwrap_or(&Traceback::default()));
        match error.kind() {
            ErrorKind::Budget => cause
                .with_help("if this is no endless loop, raise test.limits.test-instructions in wowlua.json"),
            ErrorKind::Memory => {
                cause.with_help("if it needs that much, raise test.limits.memory-mb in wowlua.json")
            }
            ErrorKind::Secret => {
                let report = TaintReport {
                    addon: error.taint().unwrap_or_default().to_owned(),
                    chain: error.taint_chain().to_vec(),
                    traceback: error.traceback().cloned().unwrap_or_default(),
                };
                Cause { taint_chain: self.taint_chain(&report), ..cause }
            }
            _ => cause,
        }
    }

    /// An error that is no text shows as its value.
    fn message(&self, error: &Error) -> String {
        self.client.lua.enter(|cx| match error.clone().to_value(cx) {
            value if value.as_str().is_some() => error.to_string(),
            value => format!("error({})", show(cx, value)),
        })
    }

    /// A problem that nobody has read. `None` for a chat line.
    pub fn record(&self, record: &Record) -> Option<Cause> {
        Some(match record {
            Record::Printed(_) => return None,
            Record::Error(error) => self.script_error(error),
            Record::Warning(warning) => {
                let cause = self.located(&warning.message, &Traceback::default());
                Cause { message: format!("warning: {}", cause.message), ..cause }
            }
            Record::Refusal(refusal) => Cause {
                stack: self.stack(&refusal.report.traceback),
                taint_chain: self.taint_chain(&refusal.report),
                ..Cause::new(refusal.to_string())
            },
        })
    }

    fn script_error(&self, error: &ScriptError) -> Cause {
        let help = error.message.ends_with("script ran too long").then(|| {
            "if this is no endless loop, raise the handler's or file's budget under test.limits in wowlua.json".into()
        });
        let help = help.or_else(|| {
            let gap = error.gap.as_ref().filter(|gap| !error.message.contains(&gap.help))?;
            Some(format!("{}; {}", gap.what, gap.help))
        });
        let help =
            help.or_else(|| wowlua_client::where_else(&error.message, self.client.state.config.flavor));
        let taint_chain = TaintReport::of_error(error).map(|report| self.taint_chain(&report));
        Cause {
            help,
            taint_chain: taint_chain.unwrap_or_default(),
            ..self.located(&error.message, &error.traceback)
        }
    }

    /// Each step with its place.
    pub fn taint_chain(&self, report: &TaintReport) -> Vec<String> {
        let describe = |(step, place): (String, Option<&wowlua_vm::Place>)| match place {
            Some(place) => {
                let own = self.place(place).map(|own| format!("{}:{}", own.path, own.line));
                format!("{step} at {}", own.unwrap_or_else(|| place.to_string()))
            }
            None => step,
        };
        report.steps().into_iter().map(describe).collect()
    }

    /// Moves the place from the start of a message to the top of the stack.
    fn located(&self, message: &str, traceback: &Traceback) -> Cause {
        // The standard modules put the addon's name in front of an error's place.
        let bare = message.strip_prefix(self.project.name()).and_then(|rest| rest.strip_prefix(": "));
        let cause = bare.map(|bare| self.with_place_on_top(bare, traceback));
        cause
            .filter(|cause| Some(&*cause.message) != bare)
            .unwrap_or_else(|| self.with_place_on_top(message, traceback))
    }

    fn with_place_on_top(&self, message: &str, traceback: &Traceback) -> Cause {
        let mut stack = self.stack(traceback);
        let places = traceback.levels().filter_map(|level| level.place.as_ref());
        // A long path is cut short in a message, so the stack is the better witness.
        let on_stack = places.into_iter().find_map(|place| {
            let rest = message.strip_prefix(&*String::from_utf8_lossy(&place.prefix()))?;
            Some((self.place(place)?, rest))
        });
        let Some((place, rest)) = on_stack.or_else(|| self.named_place(message)) else {
            return Cause { stack, ..Cause::new(message) };
        };
        if stack.first() != Some(&place) {
            stack.insert(0, place);
        }
        Cause { stack, ..Cause::new(rest) }
    }

    fn activity(&self, cause: &wowlua_client::Cause) -> String {
        let own = if let wowlua_client::Cause::Timer(place) = cause { self.place(place) } else { None };
        match own {
            Some(Place { path, line, .. }) => format!("timer of {path}:{line}"),
            None => cause.to_string().replace(&self.project.game_folder(), ""),
        }
    }

    /// Splits `path:line: rest`.
    fn named_place<'m>(&self, message: &'m str) -> Option<(Place, &'m str)> {
        let (place, rest) = message.split_once(": ")?;
        let (path, line) = place.rsplit_once(':')?;
        Some((self.project.place(&self.client.state.config.addons, path, line.parse().ok()?)?, rest))
    }

    /// The causes, each once and with its source line, and what the client was doing.
    pub fn failure(&self, all: Vec<Cause>, mut printed: Vec<String>) -> Failure {
        let mut causes: Vec<Cause> = Vec::new();
        for cause in all {
            let is_same = |known: &&mut Cause| {
                known.message == cause.message && known.stack.first() == cause.stack.first()
            };
            if let Some(known) = causes.iter_mut().find(is_same) {
                known.repeats += 1;
            } else if causes.len() < MOST_CAUSES {
                causes.push(cause);
            }
        }
        for place in causes.iter_mut().filter_map(|cause| cause.stack.first_mut()) {
            self.project.add_source(place);
        }
        printed.drain(..printed.len().saturating_sub(MOST_PRINTED));
        for text in causes.iter_mut().map(|cause| &mut cause.message).chain(&mut printed) {
            text.truncate(text.floor_char_boundary(MOST_TEXT_BYTES));
            text.shrink_to_fit();
        }
        for cause in causes.iter_mut().filter(|cause| cause.help.is_none()) {
            let flavor = self.client.state.config.flavor;
            cause.help =
                misspelt_control(cause).or_else(|| wowlua_client::where_else(&cause.message, flavor));
        }
        let activity = self.client.recent_activity().into_iter();
        let activity = activity.map(|entry| Activity { time: entry.time, what: self.activity(&entry.cause) });
        let unmodelled = self.client.take_unmodelled().into_iter().map(String::from).collect();
        Failure { causes, printed, activity: activity.collect(), unmodelled }
    }
}

/// Helps with Lua's words for calling `mock.name` where there is no such control.
fn misspelt_control(cause: &Cause) -> Option<String> {
    let name = cause.message.strip_circumfix("attempt to call field '", "' (a nil value)")?;
    cause.stack.first()?.source.as_ref().filter(|line| line.contains(&format!("mock.{name}")))?;
    Some(format!("wowlua:mock has no `{name}`{}", did_you_mean(name, mock::names())))
}
