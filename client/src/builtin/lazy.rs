//! Lets several sources supply the fields that a table of the built-in UI lacks.

use std::cell::RefCell;
use std::rc::Rc;

use wowlua_vm::{Context, LazyFields, Result, Str, Table, Value};

use crate::State;

/// A table's sources. The latest is asked last.
#[derive(Clone, Default)]
pub(super) struct Sources(Rc<RefCell<Vec<Rc<dyn LazyFields>>>>);

pub(super) fn add<'gc>(cx: Context<'gc>, table: Table<'gc>, source: impl LazyFields + 'static) {
    // A table that is guarded cannot be lazy.
    if table.is_closed() || table.has_secret_values() || table.is_frozen() {
        return;
    }
    let all = &mut State::of(cx).builtin.lazy_sources.borrow_mut();
    let sources = all.entry(Value::from(table).serial()).or_default();
    if sources.0.borrow().is_empty() {
        table.make_lazy(cx, sources.clone());
    }
    sources.0.borrow_mut().push(Rc::new(source));
}

impl Sources {
    /// A source may add another while it runs.
    fn each(&self) -> impl Iterator<Item = Rc<dyn LazyFields>> {
        (0..).map_while(|at| self.0.borrow().get(at).cloned())
    }
}

impl LazyFields for Sources {
    fn resolve<'gc>(&self, cx: Context<'gc>, key: Str<'gc>) -> Result<Option<Value<'gc>>> {
        // A native that holds the widget tree gets only what has been made, since no widget can be made now.
        if State::of(cx).widgets.ui.try_borrow_mut().is_err() {
            return Ok(None);
        }
        self.each().find_map(|source| source.resolve(cx, key).transpose()).transpose()
    }

    fn names(&self, cx: Context<'_>) -> Vec<Vec<u8>> {
        self.each().flat_map(|source| source.names(cx)).collect()
    }
}
