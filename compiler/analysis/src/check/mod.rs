//! The errors in names that take more than one unit to see.

pub(crate) mod classes;
mod globals;
pub(crate) mod imports;

use ahash::AHashMap;

use crate::Role;
use crate::program::Program;
use crate::report::Report;

pub(crate) fn check(program: &Program, report: &mut Report) {
    let (mut globals, modules) = (globals::Globals::new(program), imports::DeclaredModules::new(program));
    let classes = classes::Classes::new(program);
    for unit in program.units.iter().filter(|unit| unit.is_wowlua()) {
        globals.check(unit, report);
        modules.check_imports(unit, report);
        imports::check_references(program, unit, report);
        classes.check(unit, report);
    }
    check_claims(program, report);
}

fn check_claims(program: &Program, report: &mut Report) {
    let mut first = AHashMap::new();
    for unit in &program.units {
        // Each test has a client of its own.
        let client = (unit.role != Role::Code).then_some(unit.index);
        for claim in &program.resolutions[unit.index].claims {
            let place = format!("{}:{}", unit.shown_path(), unit.line(claim.span.start));
            if let Some(earlier) = first.insert((client, claim.code, &claim.name), place) {
                report.add(
                    unit,
                    claim.code,
                    claim.span,
                    format!("`{}` is already taken, at {earlier}", claim.name),
                );
            }
        }
    }
}
