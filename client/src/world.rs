//! Joins the world to the client: its events reach frames, its steps wait on the clock, and its
//! values become Lua's.

use std::cell::{Ref, RefCell, RefMut};

use smallvec::SmallVec;
use wowlua_ui::{Anchor, Kind, Point, WidgetId};
use wowlua_vm::{Context, IntoLua, Result, Table, Taint, Value, ValueHandle};
use wowlua_world::{Change, Datum, Event, World};

use crate::{Client, Config, security, widgets};

/// Of a nameplate's frame, until an addon sets another.
pub(crate) const NAMEPLATE_SIZE: (f64, f64) = (110.0, 45.0);

pub(crate) struct State {
    world: RefCell<World>,
    nameplates: RefCell<Vec<WidgetId>>,
    /// What the flavor's table says of each event so far. Searching it was a third of an event's cost.
    events: RefCell<ahash::HashMap<&'static str, Option<&'static wowlua_api::Event>>>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        let mut world = World::new(config.api);
        world.cvars.locale = config.locale.name();
        if config.screen.ui_scale.is_some() {
            world.quietly(|world| world.set_ui_scale(config.screen.ui_scale));
        }
        Self { world: RefCell::new(world), nameplates: RefCell::default(), events: RefCell::default() }
    }
}

impl crate::State {
    #[inline]
    pub fn world(&self) -> Ref<'_, World> {
        let world = self.world.world.borrow();
        world.set_now(self.clock.now());
        world
    }

    /// Lets the world define a stand-in, unless the running function is reading it already.
    pub(crate) fn assume(&self, define: impl FnOnce(&mut World)) {
        if let Ok(mut world) = self.world.world.try_borrow_mut() {
            define(&mut world);
        }
    }

    /// What its rules cause waits for [`Client::settle_world`].
    pub(crate) fn world_mut(&self) -> RefMut<'_, World> {
        let world = self.world.world.borrow_mut();
        world.set_now(self.clock.now());
        world
    }
}

impl Client<'_> {
    /// Applies a rule of the world, and delivers the events that it causes.
    pub fn change_world<R>(&self, rule: impl FnOnce(&mut World) -> R) -> Result<R> {
        let result = rule(&mut self.state.world_mut());
        self.settle_world().map(|()| result)
    }

    /// Carries out what the world's last rules queued.
    pub(crate) fn settle_world(&self) -> Result<()> {
        let changes = self.state.world.world.borrow_mut().take_changes();
        changes.into_iter().try_for_each(|change| match change {
            Change::Announce(event) => self.announce(&event),
            Change::Then(step) => self.change_world(step),
            Change::Later(seconds, step) => self.schedule(seconds, |client| client.change_world(step)),
            Change::Travel(step) => self.show_loading_screen(|| self.change_world(step)),
            Change::Nameplate(number, shown) => self.show_nameplate(number, shown),
        })
    }

    fn announce(&self, event: &Event) -> Result<()> {
        let find = || self.state.config.api.event(event.name);
        let documented = *self.state.world.events.borrow_mut().entry(event.name).or_insert_with(find);
        let Some(documented) = documented else { return Ok(()) };
        let is_open = documented.payload.iter().any(|field| field.repeats);
        let count = if is_open { usize::MAX } else { documented.payload.len() };
        let payload: SmallVec<ValueHandle, 4> = self.lua.enter(|cx| {
            cx.with_taint(Taint::SECURE, || {
                let values = event.payload.iter().take(count).map(|datum| to_lua(cx, datum));
                let mut values: SmallVec<Value, 4> = values.collect();
                security::conceal_payload(cx, documented, &mut values);
                values.into_iter().map(|value| ValueHandle::new(cx, value)).collect()
            })
        });
        let in_restriction_event = &self.state.api.in_restriction_event;
        let was_in = in_restriction_event.replace(event.name == "ADDON_RESTRICTION_STATE_CHANGED");
        let delivered = self.fire_event(event.name, &payload[..]);
        in_restriction_event.set(was_in);
        delivered
    }

    /// The frame of `nameplate<number>`, made along with any before it that is missing.
    fn nameplate(&self, number: usize) -> Result<WidgetId> {
        let frames = &self.state.world.nameplates;
        while frames.borrow().len() < number {
            let (name, parent) =
                (format!("NamePlate{}", frames.borrow().len() + 1), widgets::world_frame(self));
            let create = || widgets::create(self, Kind::Frame, Some(&name), Some(parent));
            let id = self.lua.with_taint(Taint::SECURE, create)?;
            frames.borrow_mut().push(id);
            crate::builtin::set_nameplate_unit(self, id, None)?;
            let mut ui = self.state.widgets.ui.borrow_mut();
            ui.set_shown(id, false);
            ui.restrict_anchoring(id);
            // There is no camera, so every plate is in the middle. A new frame cannot close a circle of anchors.
            let _ = ui.set_point(
                id,
                Anchor {
                    point: Point::Center,
                    target: Some(parent),
                    target_point: Point::Center,
                    x: 0.0,
                    y: 0.0,
                },
            );
        }
        Ok(frames.borrow()[number - 1])
    }

    fn show_nameplate(&self, number: usize, shown: bool) -> Result<()> {
        let id = self.nameplate(number)?;
        crate::builtin::set_nameplate_unit(self, id, shown.then(|| format!("nameplate{number}")))?;
        self.size_nameplate(id);
        self.state.widgets.ui.borrow_mut().set_shown(id, shown);
        widgets::settle(self)
    }

    fn size_nameplate(&self, id: WidgetId) {
        let (width, height) = self.state.world().nameplates.size.unwrap_or(NAMEPLATE_SIZE);
        self.state.widgets.ui.borrow_mut().set_size(id, width, height);
    }

    pub(crate) fn set_nameplate_size(&self, size: (f64, f64)) {
        self.state.world_mut().nameplates.size = Some(size);
        self.state.world.nameplates.borrow().iter().for_each(|&id| self.size_nameplate(id));
    }
}

/// A [`Datum`] as a result.
pub struct Told(pub Datum);

impl<'gc> IntoLua<'gc> for Told {
    fn into_lua(self, cx: Context<'gc>) -> Value<'gc> {
        to_lua(cx, &self.0)
    }
}

fn to_lua<'gc>(cx: Context<'gc>, datum: &Datum) -> Value<'gc> {
    match datum {
        Datum::Nil => Value::NIL,
        Datum::Boolean(truth) => (*truth).into(),
        Datum::Number(number) => (*number).into(),
        Datum::Text(text) => cx.string(&**text).into(),
        Datum::Bytes(bytes) => cx.string(&bytes[..]).into(),
        Datum::Phrase(name, values) => cx.string(&*phrase(cx, name, values)).into(),
        Datum::Joined(separator, parts) => {
            let parts: Vec<_> = parts.iter().map(|part| to_lua(cx, part).to_string()).collect();
            cx.string(&*parts.join(separator)).into()
        }
        Datum::List(items) => Table::from_items(cx, items.iter().map(|item| to_lua(cx, item))).into(),
        Datum::Record(fields) => {
            // Past the memory limit, the next allocation in Lua raises.
            let table = Table::with_capacity(cx, 0, fields.len()).unwrap_or_else(|_| Table::new(cx));
            let given = fields.iter().filter(|field| !matches!(field.1, Datum::Nil));
            given.for_each(|(key, value)| table.poke(cx, *key, to_lua(cx, value)));
            table.into()
        }
        Datum::Nameplate(number) => {
            Client::of(cx.lua()).nameplate(*number).ok().map(|id| widgets::table(cx, id)).into_lua(cx)
        }
    }
}

/// The world's messages are worded by the global strings, as addons match them against those.
/// A translation may number its values, as in `%2$s`.
fn phrase(cx: Context<'_>, name: &str, values: &[Datum]) -> String {
    let pattern = crate::State::of(cx).config.global_string(name);
    let (mut text, mut rest, mut number) = (String::new(), pattern.as_deref().unwrap_or(name), 0u8);
    while let Some((before, item)) = rest.split_once('%')
        && let Some(end) = item.find(['s', 'd', '%'])
    {
        text += before;
        rest = &item[end + 1..];
        if item[end..].starts_with('%') {
            text.push('%');
            continue;
        }
        let given = item[..end].split_once('$').and_then(|(digits, _)| digits.parse().ok());
        number = given.unwrap_or(number.saturating_add(1));
        let value = values.get(usize::from(number).wrapping_sub(1));
        text.extend(value.map(|value| to_lua(cx, value).to_string()));
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::phrase;
    use crate::{Config, Flavor, GlobalStrings, Session};

    #[test]
    fn a_phrase_takes_its_values_in_the_translations_order() {
        let strings = GlobalStrings::parse(br#"A = "%2$s: %1$d%% (%1$2d)" B = "%s, %d, %s 5%""#, "deDE.lua");
        let config = Config { strings: strings.unwrap().into(), ..Config::new(Flavor::Standard) };
        let session = Session::start(config).unwrap();
        session.client().lua.enter(|cx| {
            assert_eq!(phrase(cx, "A", &[7.into(), "Orgrimmar".into()]), "Orgrimmar: 7% (7)");
            assert_eq!(phrase(cx, "B", &["one".into(), 2.into()]), "one, 2,  5%");
        });
    }
}
