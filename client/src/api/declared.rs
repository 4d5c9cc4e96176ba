//! Every function that has behaviour.

use std::sync::LazyLock;

use super::{Declaration, functions};
use crate::security;

const LISTS: &[&[Declaration]] = &[
    functions::actions::FUNCTIONS,
    functions::auras::FUNCTIONS,
    functions::bags::FUNCTIONS,
    functions::build::FUNCTIONS,
    functions::casts::FUNCTIONS,
    functions::character::FUNCTIONS,
    functions::collections::FUNCTIONS,
    functions::combat::FUNCTIONS,
    functions::content::challenges::FUNCTIONS,
    functions::content::journals::FUNCTIONS,
    functions::content::status::FUNCTIONS,
    functions::content::talents::FUNCTIONS,
    functions::cvars::FUNCTIONS,
    functions::edit_mode::FUNCTIONS,
    functions::equipment_sets::FUNCTIONS,
    functions::gear::FUNCTIONS,
    functions::group::FUNCTIONS,
    functions::heal_prediction::FUNCTIONS,
    functions::health::FUNCTIONS,
    functions::idle::FUNCTIONS,
    functions::items::FUNCTIONS,
    functions::money::FUNCTIONS,
    functions::nameplates::FUNCTIONS,
    functions::pets::FUNCTIONS,
    functions::pure::abbreviations::FUNCTIONS,
    functions::pure::calendar::FUNCTIONS,
    functions::pure::cbor::FUNCTIONS,
    functions::pure::colors::FUNCTIONS,
    functions::pure::encodings::FUNCTIONS,
    functions::pure::formatters::FUNCTIONS,
    functions::pure::json::FUNCTIONS,
    functions::pure::seconds::FUNCTIONS,
    functions::relations::FUNCTIONS,
    functions::sounds::FUNCTIONS,
    functions::services::auctions::FUNCTIONS,
    functions::services::bank::FUNCTIONS,
    functions::services::gossip::FUNCTIONS,
    functions::services::guild_bank::FUNCTIONS,
    functions::services::loot::FUNCTIONS,
    functions::services::mail::FUNCTIONS,
    functions::services::older_auctions::FUNCTIONS,
    functions::services::quest_giver::FUNCTIONS,
    functions::services::quests::FUNCTIONS,
    functions::services::taxi::FUNCTIONS,
    functions::services::trade::FUNCTIONS,
    functions::services::trainer::FUNCTIONS,
    functions::services::vendor::FUNCTIONS,
    functions::social::chat::FUNCTIONS,
    functions::social::chat_windows::FUNCTIONS,
    functions::social::friends::FUNCTIONS,
    functions::social::guild::FUNCTIONS,
    functions::specializations::FUNCTIONS,
    functions::spellbook::FUNCTIONS,
    functions::spells::FUNCTIONS,
    functions::stats::FUNCTIONS,
    functions::surroundings::FUNCTIONS,
    functions::text::FUNCTIONS,
    functions::bars::FUNCTIONS,
    functions::damage_meter::FUNCTIONS,
    functions::group_rules::FUNCTIONS,
    functions::item_traits::FUNCTIONS,
    functions::lockouts::FUNCTIONS,
    functions::maps::FUNCTIONS,
    functions::reputation::FUNCTIONS,
    functions::spell_traits::FUNCTIONS,
    functions::services::quest_terms::FUNCTIONS,
    functions::social::group_finder::FUNCTIONS,
    functions::units::FUNCTIONS,
    super::callbacks::FUNCTIONS,
    super::events::FUNCTIONS,
    super::scripts::FUNCTIONS,
    crate::blizzard::FUNCTIONS,
    crate::blizzard::aura_options::FUNCTIONS,
    crate::builtin::FUNCTIONS,
    crate::builtin::tooltip_info::FUNCTIONS,
    crate::input::binding_functions::FUNCTIONS,
    crate::input::functions::FUNCTIONS,
    crate::xml::functions::FUNCTIONS,
    crate::loader::functions::FUNCTIONS,
    crate::login::FUNCTIONS,
    crate::time::callbacks::FUNCTIONS,
    crate::time::readings::FUNCTIONS,
    crate::time::timers::FUNCTIONS,
    security::curves::FUNCTIONS,
    security::duration_text::FUNCTIONS,
    security::durations::FUNCTIONS,
    security::protection::FUNCTIONS,
    security::restrictions::FUNCTIONS,
    security::secrets::FUNCTIONS,
    crate::widgets::CREATION_FUNCTIONS,
    crate::widgets::EVENT_FUNCTIONS,
    crate::widgets::SCREEN_FUNCTIONS,
    crate::widgets::TEXTURE_FUNCTIONS,
];

fn all() -> impl Iterator<Item = &'static Declaration> {
    LISTS.iter().copied().flatten()
}

pub(super) fn find(name: &str) -> Option<&'static Declaration> {
    static BY_NAME: LazyLock<ahash::HashMap<&str, &Declaration>> =
        LazyLock::new(|| all().map(|declaration| (declaration.name, declaration)).collect());
    BY_NAME.get(name).copied()
}

#[cfg(test)]
mod tests {
    use wowlua_api::{Field, Flavor, Function, Method, Type};

    use super::{Declaration, all, find};

    /// `T`, if the type is `wrapper<T>`.
    fn inside<'a>(wrapper: &str, rust: &'a str) -> Option<&'a str> {
        rust.strip_prefix(wrapper)?.strip_circumfix('<', '>')
    }

    /// The values that a return type stands for.
    fn parts(rust: &str) -> Vec<&str> {
        if let Some(inner) = inside("Result", rust).or(inside("OrNothing", rust)) {
            return parts(inner);
        }
        let list = rust.strip_circumfix('(', ')').unwrap_or(rust);
        list.split_terminator(',').collect()
    }

    fn is_variadic(rust: &str) -> bool {
        rust.starts_with("Values") || rust.starts_with("Variadic")
    }

    /// Types that this does not know have conversions of their own, and pass.
    fn fits(rust: &str, ty: &Type) -> bool {
        let rust = inside("Option", rust).unwrap_or(rust);
        *ty == Type::Any
            || match rust.split('<').next().unwrap_or_default() {
                "bool" => *ty == Type::Boolean,
                "f64" | "f32" | "i32" | "i64" | "u8" | "u32" | "usize" => {
                    matches!(ty, Type::Number | Type::Enum(_) | Type::Id)
                }
                "String" | "Bytes" | "Str" | "StrHandle" | "&str" | "&[u8]" | "&'staticstr" => {
                    matches!(ty, Type::String | Type::Unit | Type::Id | Type::Word(_))
                }
                "Table" | "TableHandle" | "Vec" => {
                    matches!(ty, Type::Table | Type::Structure(_) | Type::List(_) | Type::Widget(_))
                }
                _ => true,
            }
    }

    fn takes_nil(rust: &str) -> bool {
        ["Option", "bool", "Required", "Value", "Variadic"].iter().any(|start| rust.starts_with(start))
    }

    fn disagreements(declaration: &Declaration, function: &Function) -> Vec<String> {
        let compact = |rust: &str| rust.split_whitespace().collect::<String>();
        let arguments: Vec<_> = declaration.types.0.iter().map(|rust| compact(rust)).collect();
        let results = compact(declaration.types.1);
        let results = parts(&results);
        let mut found = Vec::new();
        // A body may ignore the last arguments.
        for (index, rust) in arguments.iter().skip(function.is_method().into()).enumerate() {
            let fits = |field: &Field| {
                fits(rust, &field.ty) && (!field.nilable || field.default.is_some() || takes_nil(rust))
            };
            if !Field::at(function.arguments(), index).is_some_and(fits) {
                found.push(format!("argument {} is declared {rust}", index + 1));
            }
        }
        // The documentation lists no results for a function whose results vary.
        for (index, rust) in results.iter().enumerate().filter(|result| !is_variadic(result.1)) {
            if !Field::at(function.results(), index).is_some_and(|field| fits(rust, &field.ty)) {
                found.push(format!("result {} is declared {rust}", index + 1));
            }
        }
        if !results.iter().any(|rust| is_variadic(rust)) {
            let missing = function.results().iter().skip(results.len()).filter(|field| !field.is_optional());
            found.extend(missing.map(|field| format!("result {} is missing", field.name)));
        }
        found
    }

    #[test]
    fn every_declaration_agrees_with_the_tables() {
        let mut faults = Vec::new();
        for declaration in all() {
            let name = declaration.name;
            assert!(std::ptr::eq(find(name).unwrap(), declaration), "{name} is declared twice");
            let entry = |flavor: Flavor| {
                let method = flavor.api().get::<Method>(name).map(|method| &method.0);
                Some((flavor, method.or(flavor.api().function(name))?))
            };
            let entries: Vec<_> = Flavor::ALL.into_iter().filter_map(entry).collect();
            assert!(!entries.is_empty(), "no flavor has {name}");
            for (flavor, function) in entries.into_iter().filter(|entry| entry.1.is_checked()) {
                let found = disagreements(declaration, function).into_iter();
                faults.extend(found.map(|fault| format!("{name} on {flavor}: {fault}")));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
