//! Tells which later errors follow from code that did not run, because a gap's error had ended it.
//!
//! It goes by names: those that the rest of each ended function assigns, and those that are assigned
//! by the functions which it would have called.

use std::collections::BTreeSet;
use std::sync::Arc;

use ahash::HashMap;
use wowlua_compiler::bytecode::{Chunk, OpCode};
use wowlua_vm::{Place, Traceback};

use super::Gap;
use super::flow::{Code, writes};

/// How far calls are followed.
const MOST_CALLS: usize = 3;
/// A name that more functions have than this, such as `Update`, says nothing of which one is called.
const MOST_NAMESAKES: usize = 8;
/// So many errors are remembered.
const MOST_ENDINGS: usize = 50;

#[derive(Default)]
pub(super) struct Skipped {
    /// The addons' files that have run.
    pub files: Vec<Arc<Chunk>>,
    endings: Vec<Ending>,
}

struct Ending {
    place: String,
    gap: Gap,
    unassigned: BTreeSet<Vec<u8>>,
}

impl Skipped {
    /// The gap that kept one of these variables or fields from being assigned, and how it did.
    pub fn explain(&self, names: &[&[u8]]) -> Option<(Gap, String)> {
        self.endings.iter().find_map(|Ending { place, gap, unassigned }| {
            let name = String::from_utf8_lossy(names.iter().find(|&&name| unassigned.contains(name))?);
            Some((gap.clone(), format!("the error at {place} then kept `{name}` from being set")))
        })
    }

    /// `gap` has ended the functions on this stack, up to the call that caught its error.
    pub fn note(&mut self, gap: &Gap, traceback: &Traceback) {
        let is_catch = |name: &[u8]| name.ends_with(b"pcall") || name.starts_with(b"securecall");
        let levels = traceback.inner.iter().skip_while(|level| level.place.is_none());
        let ended: Vec<_> =
            levels.take_while(|level| !level.name.as_ref().is_some_and(|it| is_catch(&it.text))).collect();
        let Some(place) = ended.first().and_then(|level| level.place.as_ref()).map(Place::to_string) else {
            return;
        };
        if self.endings.len() == MOST_ENDINGS || self.endings.iter().any(|known| known.place == place) {
            return;
        }
        let mut rests: Vec<_> = ended.into_iter().filter_map(Code::of_level).collect();
        let functions = self.functions();
        let (mut unassigned, mut called) = (BTreeSet::new(), BTreeSet::new());
        for _ in 0..=MOST_CALLS {
            let mut callees = Vec::new();
            for (code, line) in rests {
                let start = code.on_line(line).next().map_or(0, |(at, _)| at);
                for (at, instruction) in code.instructions().skip_while(|&(at, _)| at < start) {
                    // A local that is there already may be the upvalue of a function that runs later.
                    let local = code
                        .local(start, instruction.a())
                        .filter(|_| line > 0 && writes(instruction, instruction.a()));
                    unassigned.extend(code.assigned(at).or(local.map(|it| it.0)).map(<[u8]>::to_vec));
                    let is_call = matches!(instruction.opcode(), OpCode::Call | OpCode::TailCall);
                    callees.extend(is_call.then(|| code.name(at, instruction.a())).flatten());
                }
            }
            let namesakes =
                callees.into_iter().filter(|&name| called.insert(name)).filter_map(|it| functions.get(it));
            rests = namesakes
                .filter(|all| all.len() <= MOST_NAMESAKES)
                .flatten()
                .map(|&code| (code, 0))
                .collect();
        }
        self.endings.push(Ending { place, gap: gap.clone(), unassigned });
    }

    /// Each function under the name that it is first given.
    fn functions(&self) -> HashMap<&[u8], Vec<Code<'_>>> {
        let mut functions = HashMap::<_, Vec<_>>::default();
        for outer in self.files.iter().flat_map(|chunk| Code::all(chunk)) {
            let nexts = outer.instructions().skip(1).map(|(at, _)| at);
            for ((_, made), next) in
                outer.instructions().zip(nexts).filter(|it| it.0.1.opcode() == OpCode::Closure)
            {
                let function = outer.chunk.function(outer.function.children[made.bx() as usize]);
                if let Some(name) =
                    outer.local(next, made.a()).map(|it| it.0).or_else(|| outer.assigned(next))
                {
                    functions.entry(name).or_default().push(Code { function, ..outer });
                }
            }
        }
        functions
    }
}
