//! What Lua holds of each widget: its table, its handlers and its attributes.
//!
//! Widgets are never destroyed, so all of these are roots.

use smallvec::SmallVec;
use wowlua_ui::{Kind, Named, Script, WidgetId};
use wowlua_vm::{Context, Function, Table, TableHandle, UserData, Value, ValueHandle};
use wowlua_world::{Secrecy, Subject};

use super::{Slot, State, classes, ui};

/// What the userdata at `[0]` holds.
#[derive(Clone, Copy)]
pub(super) struct Identity {
    pub id: WidgetId,
    pub kind: Kind,
}

#[derive(Default)]
pub(super) struct Record {
    table: Option<TableHandle>,
    pub handlers: SmallVec<(Script, Slot, ValueHandle), 1>,
    pub attributes: Option<TableHandle>,
    /// Whether code of the secure environment knows it by its forbidden table.
    pub is_partitioned: bool,
}

#[derive(Default)]
pub(super) struct Objects {
    /// By widget. It grows on use, as the tree makes some widgets that Lua never sees.
    records: Vec<Record>,
    /// A second table for the few widgets in which Blizzard's code keeps fields from addons.
    forbidden_tables: ahash::HashMap<WidgetId, TableHandle>,
    /// By type: the usual metatable, and that of a forbidden widget.
    metatables: Vec<[Option<TableHandle>; 2]>,
}

impl Objects {
    #[inline]
    pub fn get(&self, id: WidgetId) -> Option<&Record> {
        self.records.get(id.index())
    }

    pub fn get_mut(&mut self, id: WidgetId) -> &mut Record {
        if self.records.len() <= id.index() {
            self.records.resize_with(id.index() + 1, Record::default);
        }
        &mut self.records[id.index()]
    }

    fn metatable<'gc>(&mut self, cx: Context<'gc>, kind: Kind, is_forbidden: bool) -> Table<'gc> {
        self.metatables.resize_with(Kind::ALL.len(), Default::default);
        let metatable = self.metatables[kind as usize][usize::from(is_forbidden)].get_or_insert_with(|| {
            let metatable = Table::new(cx);
            metatable.poke(cx, "__index", classes::method_table(cx, kind));
            if is_forbidden {
                metatable.poke(cx, "__metatable", "Forbidden");
            }
            TableHandle::new(cx, metatable)
        });
        metatable.fetch(cx)
    }
}

/// The widget's table, which is made when it is first asked for. The tree may be borrowed, but
/// not mutably.
#[inline]
pub(crate) fn table(cx: Context<'_>, id: WidgetId) -> Table<'_> {
    let objects = &State::of(cx).objects;
    let made = objects.borrow().get(id).and_then(|record| Some(record.table.as_ref()?.fetch(cx)));
    made.unwrap_or_else(|| make_table(cx, id))
}

/// The widget's table as a result of the running native.
#[inline]
pub(super) fn table_for_caller(cx: Context<'_>, id: WidgetId) -> Table<'_> {
    let is_private = is_partitioned(State::of(cx), id) && crate::blizzard::is_caller_secure_only(cx);
    if is_private { forbidden_table(cx, id) } else { table(cx, id) }
}

#[inline]
pub(super) fn is_partitioned(state: &State, id: WidgetId) -> bool {
    state.objects.borrow().get(id).is_some_and(|record| record.is_partitioned)
}

/// Makes the secure environment know a widget by its forbidden table.
pub(crate) fn partition(cx: Context<'_>, id: WidgetId) {
    State::of(cx).objects.borrow_mut().get_mut(id).is_partitioned = true;
}

/// The table by which the secure environment knows a widget.
pub(crate) fn private_table(cx: Context<'_>, id: WidgetId) -> Table<'_> {
    if is_partitioned(State::of(cx), id) { forbidden_table(cx, id) } else { table(cx, id) }
}

/// A table that stands for the widget, and that addons never get.
#[cold]
pub(crate) fn forbidden_table(cx: Context<'_>, id: WidgetId) -> Table<'_> {
    let (identity, kind) = (table(cx, id).peek(cx, 0), ui(cx)[id].kind());
    let objects = &mut *State::of(cx).objects.borrow_mut();
    let metatable = objects.metatable(cx, kind, false);
    let make = || {
        let table = Table::new(cx);
        table.poke(cx, 0, identity);
        table.set_metatable(Some(metatable));
        TableHandle::new(cx, table)
    };
    objects.forbidden_tables.entry(id).or_insert_with(make).fetch(cx)
}

fn make_table(cx: Context<'_>, id: WidgetId) -> Table<'_> {
    let (ui, mut objects) = (ui(cx), State::of(cx).objects.borrow_mut());
    let (kind, table) = (ui[id].kind(), Table::new(cx));
    table.poke(cx, 0, UserData::new(cx, Identity { id, kind }));
    table.set_metatable(Some(objects.metatable(cx, kind, ui[id].forbidden)));
    objects.get_mut(id).table = Some(TableHandle::new(cx, table));
    table
}

/// Closes a widget to addons, for good.
pub(crate) fn forbid(cx: Context<'_>, id: WidgetId) {
    let state = State::of(cx);
    state.ui.borrow_mut()[id].forbidden = true;
    let metatable = state.objects.borrow_mut().metatable(cx, ui(cx)[id].kind(), true);
    table(cx, id).set_metatable(Some(metatable));
}

/// Whether the running code may not use a widget now.
#[inline]
pub(super) fn is_denied(cx: Context<'_>, id: WidgetId) -> bool {
    let are_auras_secret = || crate::State::of(cx).world().is_secret(Secrecy::Auras, Subject::default());
    let widget = &ui(cx)[id];
    (widget.forbidden || widget.guards_auras && are_auras_secret()) && !cx.is_secure()
}

/// The metatable that the widgets of a type share.
pub(super) fn metatable(cx: Context<'_>, kind: Kind) -> Table<'_> {
    State::of(cx).objects.borrow_mut().metatable(cx, kind, false)
}

/// Any table that holds a widget's userdata at `[0]` stands for it.
#[inline]
pub(super) fn identify<'gc>(cx: Context<'gc>, value: Value<'gc>) -> Option<Identity> {
    value.as_table()?.peek(cx, 0).as_userdata()?.downcast().copied()
}

#[inline]
pub(crate) fn id_of<'gc>(cx: Context<'gc>, value: Value<'gc>) -> Option<WidgetId> {
    identify(cx, value).map(|identity| identity.id)
}

/// The table of a type's methods.
pub(crate) fn methods_of(cx: Context<'_>, kind: Kind) -> Table<'_> {
    metatable(cx, kind).peek(cx, "__index").as_table().unwrap_or_else(|| Table::new(cx))
}

/// The method of the widget's type, whatever metatable an addon has given the widget.
pub(crate) fn method_of_type<'gc>(cx: Context<'gc>, id: WidgetId, name: &str) -> Option<Function<'gc>> {
    let kind = ui(cx)[id].kind();
    let metatable = State::of(cx).objects.borrow_mut().metatable(cx, kind, false);
    metatable.peek(cx, "__index").as_table()?.peek(cx, name).as_function()
}
