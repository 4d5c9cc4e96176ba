//! Types as messages show them.

use super::{Kind, Literal, Pack, Tail, Ty};
use crate::checker::Checker;

const MAX_LEVELS: u32 = 4;
const MAX_LENGTH: usize = 200;
const MAX_ITEMS: usize = 8;

fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut items: Vec<_> = items.take(MAX_ITEMS + 1).collect();
    if let Some(last) = items.get_mut(MAX_ITEMS) {
        *last = "...".into();
    }
    items.join(separator)
}

impl Checker<'_> {
    /// In backticks.
    pub fn show(&self, ty: Ty) -> String {
        // Starting at a deeper level leaves out more of the inside.
        let mut texts = (0..MAX_LEVELS).map(|level| self.write(ty, level));
        let text = texts.find(|text| text.len() <= MAX_LENGTH).unwrap_or_else(|| self.write(ty, MAX_LEVELS));
        format!("`{text}`")
    }

    fn write(&self, ty: Ty, level: u32) -> String {
        if let Some(&alias) = self.types.aliases.get(&ty) {
            return self.text(alias);
        }
        let inner = |ty: Ty| self.write(ty, level + 1);
        let all = |parts: &[Ty]| list(parts.iter().copied().map(inner), ", ");
        let tight = |ty: Ty| match self.types[ty] {
            Kind::Union(_) | Kind::Intersection(_) | Kind::Function(_)
                if !self.types.aliases.contains_key(&ty) =>
            {
                format!("({})", inner(ty))
            }
            _ => inner(ty),
        };
        match &self.types[ty] {
            &Kind::Basic(word) => word.into(),
            &Kind::Literal { value: Literal::Number(bits), .. } => f64::from_bits(bits).to_string(),
            &Kind::Literal { value: Literal::String(text), .. } => {
                format!("{:?}", self.text(text).chars().take(40).collect::<String>())
            }
            Kind::Named(id, arguments) if arguments.is_empty() => self.text(self.declared[*id].name),
            &Kind::Parameter(index) => self.text(self.types.parameters[index as usize].name),
            _ if level > MAX_LEVELS => "...".into(),
            Kind::Union(parts) => match parts[..] {
                [Ty::NIL, only] => format!("{}?", tight(only)),
                [Ty::NIL, ref rest @ ..] => format!("{} | nil", list(rest.iter().copied().map(tight), " | ")),
                _ => list(parts.iter().copied().map(tight), " | "),
            },
            Kind::Intersection(parts) => list(parts.iter().copied().map(tight), " & "),
            &Kind::Array(element) => format!("{}[]", tight(element)),
            Kind::Record(record) => {
                self.write_table(record.fields.iter().map(|(&name, it)| (name, it.ty)), record.indexer, level)
            }
            &Kind::Table(id) => match &self.tables[id.0] {
                table if table.fields.is_empty() && table.is_list() => format!("{}[]", tight(table.value)),
                table => {
                    let indexer = (table.key != Ty::NEVER).then_some((table.key, table.value));
                    self.write_table(table.fields.iter().map(|(&name, it)| (name, it.ty)), indexer, level)
                }
            },
            Kind::Function(signature) => {
                let results = match &self.types[signature.results] {
                    Kind::Pack(pack) if pack.types.len() == 1 && pack.tail == Tail::None => {
                        inner(pack.types[0])
                    }
                    _ => inner(signature.results),
                };
                format!("{} -> {results}", self.write_pack(&signature.parameters, level))
            }
            Kind::Named(id, arguments) => {
                format!("{}<{}>", self.text(self.declared[*id].name), all(arguments))
            }
            &Kind::EnumMember(id, name) => {
                format!("{}.{}", self.text(self.declared[id].name), self.text(name))
            }
            &Kind::Static(id) => format!("ClassOf<{}>", self.text(self.declared[id].name)),
            &Kind::Namespace(scope) => {
                self.declared[scope].name.map_or("table".into(), |name| self.text(name))
            }
            &Kind::Exports(unit) => format!("module {:?}", self.units[unit].id),
            Kind::Pack(pack) => self.write_pack(pack, level),
            Kind::Returned(closure) => match &self.closures[closure.0].returned {
                Some(pack) if pack.types.len() == 1 && pack.tail == Tail::None => inner(pack.types[0]),
                Some(pack) => self.write_pack(pack, level),
                None => "...".into(),
            },
            &Kind::Secret(of) => format!("Secret<{}>", inner(of)),
            Kind::Coroutine(packs) => format!("Thread<{}>", all(packs)),
            &Kind::ClassOf(of) => format!("ClassOf<{}>", inner(of)),
            &Kind::Keyof(of) => format!("keyof {}", tight(of)),
            &Kind::Indexed(object, key) => format!("{}[{}]", tight(object), inner(key)),
            &Kind::EventArgs(of) => format!("EventArgs<{}>", inner(of)),
        }
    }

    fn write_table(
        &self,
        fields: impl Iterator<Item = (wowlua_syntax::Symbol, Ty)>,
        indexer: Option<(Ty, Ty)>,
        level: u32,
    ) -> String {
        let inner = |ty: Ty| self.write(ty, level + 2);
        let fields = fields.map(|(name, ty)| format!("{}: {}", self.text(name), inner(ty)));
        let indexer = indexer.map(|(key, value)| format!("[{}]: {}", inner(key), inner(value)));
        let entries = list(fields.chain(indexer), ", ");
        if entries.is_empty() { "{}".into() } else { format!("{{ {entries} }}") }
    }

    fn write_pack(&self, pack: &Pack, level: u32) -> String {
        let tail = match pack.tail {
            Tail::None => None,
            Tail::Each(ty) => Some(format!("...{}", self.write(ty, level + 1))),
            Tail::Spread(ty) => Some(format!("{}...", self.write(ty, level + 1))),
        };
        format!("({})", list(pack.types.iter().map(|&ty| self.write(ty, level + 1)).chain(tail), ", "))
    }
}
