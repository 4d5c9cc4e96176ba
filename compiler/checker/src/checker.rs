//! The checker's state, and the order of its work.

use std::collections::VecDeque;

use ahash::{AHashMap, AHashSet};
use bstr::ByteSlice;
use typed_arena::Arena;
use wowlua_analysis::typing::{Checked, Finding, Help, Kind, Resolution, Resolved, Unit, UnitId};
use wowlua_analysis::{Mode, Origin, Project, Role};
use wowlua_syntax::ast::{Ast, Name, Span};
use wowlua_syntax::{Strings, Symbol};

use crate::code::{Closure, ClosureId, Frame, Table, UnitState};
use crate::declared::{Declared, GLOBAL};
use crate::relations::Comparison;
use crate::types::Types;
use crate::{Declarations, Options};

/// Of all recursion together: blocks, expressions, and what they make the checker look up.
const MAX_DEPTH: u32 = 150;

pub struct Checker<'a> {
    pub project: &'a Project,
    pub units: &'a [Unit<'a>],
    pub resolutions: &'a [Resolution],
    pub strings: &'a mut Strings,
    pub host: &'a dyn Declarations,
    /// The trees of the host's declarations.
    pub trees: &'a Arena<Ast>,
    options: Options,
    order: Vec<UnitId>,
    /// False if a file that may declare types or events is broken.
    pub is_complete: bool,

    pub types: Types,
    pub declared: Declared<'a>,
    pub tables: Vec<Table>,
    pub closures: Vec<Closure>,
    /// By unit.
    pub states: Vec<UnitState>,
    /// The names of all fields that a statement assigns, in any table.
    pub assigned_fields: AHashSet<Symbol>,

    /// The function being checked.
    pub frame: Frame<'a>,
    pub frame_count: u32,
    pub queue: VecDeque<ClosureId>,
    pub comparison: Comparison,
    depth: u32,

    findings: Vec<Finding>,
    /// By unit and position. A type that is written once may be resolved several times.
    reported: AHashMap<(UnitId, u32), Vec<&'static str>>,
}

/// The finding just added, unless it was silenced.
pub struct Added<'c>(Option<&'c mut Finding>);

impl Added<'_> {
    pub fn help(self, help: Option<Help>) {
        if let Some(finding) = self.0 {
            finding.help = help;
        }
    }

    pub fn advise(self, text: impl Into<String>) {
        self.help(Some(Help::Text(text.into())));
    }
}

impl<'a> Checker<'a> {
    pub fn new(
        sources: Resolved<'a>,
        host: &'a dyn Declarations,
        trees: &'a Arena<Ast>,
        options: Options,
    ) -> Self {
        let Resolved { project, units, resolutions, order, strings } = sources;
        static NOTHING: std::sync::LazyLock<(Ast, Resolution)> = std::sync::LazyLock::new(Default::default);
        Checker {
            project,
            units,
            resolutions,
            strings,
            host,
            trees,
            options,
            order,
            is_complete: units.iter().all(|unit| !unit.is_broken || unit.role == Role::Test),
            types: Types::new(),
            declared: Declared::new(&NOTHING.0),
            tables: Vec::new(),
            closures: Vec::new(),
            states: Vec::new(),
            assigned_fields: AHashSet::new(),
            frame: Frame::new(0, &NOTHING.0, &NOTHING.1, GLOBAL),
            frame_count: 0,
            queue: VecDeque::new(),
            comparison: Comparison::default(),
            depth: 0,
            findings: Vec::new(),
            reported: AHashMap::new(),
        }
    }

    pub fn run(mut self) -> Checked {
        if !(0..self.units.len()).any(|unit| self.is_checked(unit)) {
            return Checked::default();
        }
        self.declare_builtins();
        for unit in 0..self.units.len() {
            let scope = self.declare_unit(unit);
            let state = self.survey(unit, scope);
            self.states.push(state);
        }
        for unit in std::mem::take(&mut self.order) {
            if self.is_checked(unit)
                || (self.units[unit].kind == Kind::Module && self.resolutions[unit].is_done)
            {
                self.top_level(unit);
            }
        }
        while let Some(closure) = self.queue.pop_front() {
            self.check_body(closure);
        }
        self.check_declarations();
        self.check_constraints();
        let findings = std::mem::take(&mut self.findings);
        Checked {
            findings,
            shapes: if self.project.profile.marks_shapes { self.shapes() } else { Vec::new() },
        }
    }

    /// Whether its errors are reported. Other units only lend their types.
    pub fn is_checked(&self, index: UnitId) -> bool {
        let unit = &self.units[index];
        let is_wanted = unit.is_wowlua() || (unit.kind == Kind::Lua && self.options.lua);
        is_wanted
            && unit.origin == Origin::Package
            && unit.mode != Mode::NoCheck
            && self.resolutions[index].is_done
    }

    /// Goes one level deeper, or gives up.
    #[inline]
    pub fn nested<T>(&mut self, otherwise: T, inside: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth >= MAX_DEPTH {
            return otherwise;
        }
        self.depth += 1;
        let result = inside(self);
        self.depth -= 1;
        result
    }

    /// Reports a fault of the code being checked.
    pub fn problem(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Added<'_> {
        let unit = (!self.frame.is_quiet).then_some(self.frame.unit);
        self.problem_in(unit, code, span, message)
    }

    pub fn problem_in(
        &mut self,
        unit: Option<UnitId>,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
    ) -> Added<'_> {
        let Some(unit) = unit.filter(|&unit| self.is_checked(unit)) else { return Added(None) };
        let codes = self.reported.entry((unit, span.start)).or_default();
        if codes.contains(&code) {
            return Added(None);
        }
        codes.push(code);
        self.findings.push(Finding { unit, code, span, message: message.into(), help: None });
        Added(self.findings.last_mut())
    }

    pub fn nearest(&self, word: Symbol, candidates: impl IntoIterator<Item = Symbol>) -> Option<Help> {
        let candidates = candidates.into_iter().map(|candidate| self.text(candidate)).collect();
        Some(Help::Nearest { word: self.text(word), candidates })
    }

    pub fn text(&self, symbol: Symbol) -> String {
        self.strings.get(symbol).to_str_lossy().into_owned()
    }

    pub fn symbol(&mut self, text: &str) -> Symbol {
        self.strings.intern(text.as_bytes())
    }

    pub fn span(&self, name: Name) -> Span {
        name.span(self.strings)
    }

    /// The end of some source text, for a message.
    pub fn quote(&self, span: Span) -> String {
        const MAX_LEN: u32 = 60;
        let start = span.start.max(span.end.saturating_sub(MAX_LEN));
        let text = self.units[self.frame.unit].quote(Span { start, ..span });
        if start > span.start { format!("`...{text}`") } else { format!("`{text}`") }
    }
}
