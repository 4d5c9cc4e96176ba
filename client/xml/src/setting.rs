//! The things that an attribute or an element can do to a widget.

use wowlua_ui::xml::Element;
use wowlua_ui::{Anchor, ButtonFont, Color, Face, Kind, LineEnd, Ui, WidgetId};

use crate::value::{Parse, get, position};

/// One thing to do to a new widget.
pub struct Setting {
    pub holder: Holder,
    pub phase: Phase,
    pub line: u32,
    pub action: Action,
}

/// The types of widget that a setting means something to. A template may be used for any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Any,
    Region,
    /// Textures, masks and lines.
    Texture,
    /// Fonts, and whatever has one.
    Font,
    /// Sliders and status bars.
    Gauge,
    /// This type and those that derive from it.
    Of(Kind),
}

impl Holder {
    pub fn includes(self, kind: Kind) -> bool {
        match self {
            Self::Any => true,
            Self::Region => kind.is_region(),
            Self::Texture => kind.is_layered() && kind != Kind::FontString,
            Self::Font => kind.has_font(),
            Self::Gauge => matches!(kind, Kind::Slider | Kind::StatusBar),
            Self::Of(base) => kind.is(base),
        }
    }
}

/// When a setting takes effect. Each phase goes through all the templates before the next starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Main,
    /// Along with the scripts, which turn input on: so `enableMouse="false"` overrules a template's.
    Input,
    /// After the regions and child frames have been made.
    Late,
}

/// A change to a widget that is given a value.
pub type Setter<T> = fn(&mut Ui, WidgetId, T);

/// A change to a widget that holds all that it needs.
pub type Change = Box<dyn Fn(&mut Ui, WidgetId) + Send + Sync>;

/// What a setting does. All but the first need Lua's values.
pub enum Action {
    Change(Change),
    /// Calls the widget's own method, if this flavor has it.
    Method(&'static str, Vec<Literal>),
    Paint(Paint, Setter<Color>),
    /// Sets the global string with this name, or else the text itself.
    Text(String, fn(&mut Ui, WidgetId, &[u8])),
    /// The font object with this name, or else a font file.
    Font(String),
    ButtonFont(ButtonFont, String),
    Mixin(Mixin),
    ParentKey(String),
    ParentArray(String),
    KeyValue(Literal, Literal),
    Attribute(String, Literal),
    Link(Reference, Link),
}

impl Action {
    pub(crate) fn change(change: impl Fn(&mut Ui, WidgetId) + Send + Sync + 'static) -> Self {
        Self::Change(Box::new(change))
    }

    /// Changes part of a font's face, and keeps the rest as it is set or inherited.
    pub fn change_face(ui: &mut Ui, id: WidgetId, change: impl FnOnce(&mut Face)) {
        let blank = || Face { file: "".into(), height: 0.0, flags: "".into() };
        let mut face = ui.face(id).cloned().unwrap_or_else(blank);
        change(&mut face);
        ui.restyle(id, |style| style.face = Some(face));
    }
}

/// A table whose fields an object takes. All but the name is for Blizzard's own files.
#[derive(Clone, Debug, Default)]
pub struct Mixin {
    pub name: String,
    pub source: MixinSource,
    /// Its functions run securely, whoever calls them.
    pub delegates: bool,
    /// It goes into the table that addons see, even of an object that has a forbidden one.
    pub is_public: bool,
    /// Its functions get the forbidden table as `self`.
    pub is_inbound: bool,
}

/// The table in which a mixin's name is looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MixinSource {
    /// That of the file's scripts.
    #[default]
    Auto,
    Global,
    Secure,
    /// The addon's own.
    Local,
}

impl Mixin {
    pub(crate) fn read(element: &Element) -> Option<Self> {
        let is = |attribute, word| position(element.attribute(attribute).unwrap_or(""), &[word]).is_some();
        Some(Self {
            name: get(element, "key")?,
            source: match position(element.attribute("source").unwrap_or(""), &["global", "secure", "local"])
            {
                Some(0) => MixinSource::Global,
                Some(1) => MixinSource::Secure,
                Some(_) => MixinSource::Local,
                None => MixinSource::Auto,
            },
            delegates: crate::flag(element, "secureDelegates"),
            is_public: is("targetPartition", "public"),
            is_inbound: is("inboundPartition", "forbidden"),
        })
    }
}

/// A Lua value as XML can write it.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(String),
    /// A dotted path from the globals.
    Global(String),
    /// The same from the addon's own table.
    Local(String),
}

impl Literal {
    /// The value of the attribute `value`, of the type that the attribute `type_of` names.
    pub(crate) fn typed(element: &Element, value: &str, type_of: &str) -> Self {
        let types = ["nil", "boolean", "number", "local", "global"];
        let type_of = position(element.attribute(type_of).unwrap_or(""), &types);
        // A local value is named as its key, unless it has a name of its own.
        let key = || element.attribute("key").filter(|_| type_of == Some(3));
        let Some(text) = element.attribute(value).or_else(key) else { return Self::Nil };
        match type_of {
            Some(0) => Self::Nil,
            Some(1) => Self::Boolean(bool::read(text) == Some(true)),
            Some(2) => Self::Number(wowlua_number::parse(text.as_bytes()).unwrap_or(0.0)),
            Some(3) => Self::Local(text.to_owned()),
            Some(_) => Self::Global(text.to_owned()),
            None => Self::Text(text.to_owned()),
        }
    }
}

impl From<bool> for Literal {
    fn from(value: bool) -> Self {
        Self::Boolean(value)
    }
}

impl From<f64> for Literal {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<String> for Literal {
    fn from(value: String) -> Self {
        Self::Text(value)
    }
}

/// A colour as its channels, each of which is written out or is a field of a global colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint(pub [Literal; 4]);

impl Paint {
    pub(crate) fn read(element: &Element) -> Self {
        let global = get::<String>(element, "color");
        Self(["r", "g", "b", "a"].map(|channel| match (get(element, channel), &global) {
            (Some(number), _) => Literal::Number(number),
            (None, Some(global)) => Literal::Global(format!("{global}.{channel}")),
            (None, None) => Literal::Number(if channel == "a" { 1.0 } else { 0.0 }),
        }))
    }
}

/// How one widget names another.
#[derive(Clone, Debug, PartialEq)]
pub enum Reference {
    Parent,
    /// A global, which may start with `$parent`.
    Name(String),
    /// A dotted path from the widget itself: `$parent` goes up, and any other step reads a field.
    Key(String),
}

impl Reference {
    pub(crate) fn relative(element: &Element) -> Self {
        let name = get(element, "relativeTo").map(Self::Name);
        name.or_else(|| get(element, "relativeKey").map(Self::Key)).unwrap_or(Self::Parent)
    }
}

/// The rest of a name that starts with `$parent`, in any letter case.
pub fn after_parent(name: &str) -> Option<&str> {
    let (start, rest) = name.split_at_checked("$parent".len())?;
    start.eq_ignore_ascii_case("$parent").then_some(rest)
}

/// What ties a widget to the one that it names. The targets in here are still unset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Anchor(Anchor),
    /// 0 is a line's start, 1 its end.
    LineEnd(usize, LineEnd),
    /// The other is what this animation changes.
    Animates,
    /// The other is a texture that this mask applies to.
    Masks,
}
