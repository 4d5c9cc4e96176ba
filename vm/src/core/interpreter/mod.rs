//! The interpreter.
//!
//! `run` is one loop around one `match`, and its state fits in five machine registers. Its handlers
//! cover the common case and leave the loop for anything else. `execute` deals with why they left:
//! it finishes the instruction in `slow`, collects garbage, or takes an error to its `pcall`.

mod calls;
mod fields;
mod loops;
mod machine;
mod metamethods;
mod operations;
mod shortcuts;
mod slow;
mod threads;

pub(super) use self::machine::ExitReason;
use self::machine::{Exit, Flow, Machine, Next};
use self::operations::Kind::{KR, RK, RR};
pub use self::operations::floor;
pub(super) use self::operations::{modulo, power};
use super::code::{Ins, Op};
use super::stack::FrameKind;
use super::state::{Context, attention};
use super::value::Value;
use crate::error::{Error, Result};

/// Where a run starts.
pub(super) enum Start {
    At(*const Ins),
    /// With the return of `yield`, whose results are the last so many values.
    Resumed(usize),
}

pub(super) enum Finish {
    Returned,
    /// With the last so many values.
    Yielded(usize),
}

/// A panic in a native leaves frames that no one will pop.
pub(super) struct PoisonOnPanic<'gc>(pub Context<'gc>);

impl Drop for PoisonOnPanic<'_> {
    fn drop(&mut self) {
        self.0.ask_attention(attention::POISONED);
    }
}

/// Runs until the nearest host frame's call returns or the thread yields.
///
/// On an error the frames stay as they are, so that whoever catches it can look at them first.
#[inline(always)]
pub(super) fn execute(cx: Context<'_>, start: Start) -> Result<Finish> {
    cx.assert_not_poisoned();
    let (guard, depth) = (PoisonOnPanic(cx), cx.vm.depth.get());
    let finish = match start_at(cx, start).map_or_else(|exit| exit, |pc| run_from(cx, pc)) {
        Exit::Done if cx.vm.depth.get() == depth => Ok(Finish::Returned),
        exit => carry_on(cx, exit, depth),
    };
    std::mem::forget(guard);
    finish
}

#[inline(always)]
fn run_from(cx: Context<'_>, pc: *const Ins) -> Exit {
    if cx.vm.hooks.are_active() {
        run::<true, true>(cx, pc)
    } else if cx.is_profiling() {
        run::<false, true>(cx, pc)
    } else {
        run::<false, false>(cx, pc)
    }
}

#[inline(never)]
fn carry_on(cx: Context<'_>, mut exit: Exit, depth: u16) -> Result<Finish> {
    // Whether the running thread is a coroutine that this run has entered.
    let is_guest = || cx.thread().0.own_depth.get() > depth;
    loop {
        let next = match exit {
            Exit::Done if is_guest() => threads::leave(cx, Ok(Finish::Returned)),
            Exit::Done => return Ok(Finish::Returned),
            Exit::Yielded(count) if is_guest() => threads::leave(cx, Ok(Finish::Yielded(count))),
            Exit::Yielded(count) => return Ok(Finish::Yielded(count)),
            Exit::Resume(count) => threads::resume(cx, count),
            Exit::Slow => match metamethods::begin(cx, cx.vm.stack.frame.get().get().pc) {
                Some(pc) => Ok(pc.as_ptr().cast_const()),
                None => slow::step(cx),
            },
            Exit::Switch(pc) => Ok(pc),
            Exit::Attention => attend(cx).map(|()| cx.vm.stack.frame.get().get().pc).map_err(Exit::from),
            Exit::NativeReturned(count) => after_native(cx, count),
            Exit::Exhausted if cx.vm.counter.has_reserve() => after_slice(cx),
            Exit::Exhausted => Err(Error::budget().into()),
            Exit::Error(mut error) => {
                cx.hook_error(&mut error);
                match cx.catch_in_pcall(error, depth) {
                    Ok(()) => finish_native(cx, 2),
                    Err(error) if is_guest() => threads::leave(cx, Err(error)),
                    Err(error) => return Err(error),
                }
            }
        };
        exit = next.map_or_else(|exit| exit, |pc| run_from(cx, pc));
    }
}

/// Polls, then finishes the jump or return that the last slice of fuel could not pay for.
#[cold]
fn after_slice(cx: Context<'_>) -> Next {
    // SAFETY: The loop left just after this instruction.
    let i = unsafe { &*cx.vm.stack.frame.get().get().pc.sub(1) };
    // The poll goes first, or what it runs could use up the slice each time.
    cx.poll()?;
    cx.vm.counter.slice(i.cost());
    Machine::step(cx, |m| match i.op {
        Op::ReturnNothing => m.leave(i, m.register(0), 0),
        Op::ReturnOne => m.leave(i, m.register(i.a()), 1),
        Op::Return => m.close_and_leave(i),
        Op::TailCall => m.tail_call::<true>(i, m.list_end(i)),
        _ => m.jump(i),
    })
}

/// A safe point: every live value is on a stack.
#[inline]
fn attend(cx: Context<'_>) -> Result<()> {
    cx.assert_not_poisoned();
    if cx.take_attention(attention::WORK) {
        cx.charge_noted_work()?;
    }
    if cx.take_attention(attention::COLLECT) {
        cx.collect()?;
    }
    Ok(())
}

fn after_native(cx: Context<'_>, count: usize) -> Next {
    attend(cx)?;
    let (frame, top) = (cx.vm.stack.frame.get().get(), cx.vm.stack.top.get());
    match frame.kind {
        FrameKind::Protected => Machine::step(cx, Machine::begin_protected_call),
        FrameKind::Yielding => Err(Exit::Yielded(count)),
        FrameKind::Resuming | FrameKind::ResumingWrapped => Err(Exit::Resume(count)),
        FrameKind::NativeWithSecret => {
            top.minus(count).until(top).for_each(|result| result.set(Value::to_secret(result.get())));
            finish_native(cx, count)
        }
        _ => finish_native(cx, count),
    }
}

#[inline(always)]
fn start_at(cx: Context<'_>, start: Start) -> Next {
    match start {
        Start::At(pc) => Ok(pc),
        Start::Resumed(count) => Machine::step(
            cx,
            #[inline(always)]
            |machine| {
                machine.return_from_native::<true>(count)?;
                machine.pin(cx.vm.stack.frame.get().get().taint);
                Ok(())
            },
        ),
    }
}

#[inline(always)]
fn finish_native(cx: Context<'_>, count: usize) -> Next {
    Machine::step(
        cx,
        #[inline(always)]
        |machine| machine.return_from_native::<true>(count),
    )
}

/// With `HOOKED`, hooks see every instruction. Without, they cost nothing, nor does the profiler
/// without `PROFILED`.
#[inline(never)]
fn run<const HOOKED: bool, const PROFILED: bool>(cx: Context<'_>, pc: *const Ins) -> Exit {
    let mut machine = Machine::load(cx, pc);
    machine.is_profiled = PROFILED;
    let Err(stop) = dispatch::<HOOKED>(&mut machine);
    let exit = cx.vm.exit_reason.take(stop);
    if !matches!(exit, Exit::Switch(_)) {
        machine.save();
    }
    exit
}

/// Each arm has a `?` of its own. With one after the `match`, they would all meet to test a result.
#[inline(always)]
fn dispatch<const HOOKED: bool>(m: &mut Machine<'_>) -> Flow<!> {
    loop {
        if HOOKED {
            m.run_hooks()?;
        }
        let i = m.fetch();
        match i.op {
            Op::Move => m.copy(i)?,
            Op::LoadConstant => m.load_constant(i)?,
            Op::LoadSimple => m.load_simple(i)?,
            Op::LoadSimpleAndJump => m.load_simple(i).and_then(|()| m.jump(i))?,
            Op::LoadNils => m.load_nils(i)?,
            Op::GetUpvalue => m.get_upvalue(i)?,
            Op::GetGlobal => m.get_global(i)?,
            Op::GetField => m.get_field(i)?,
            Op::Method => m.method(i)?,
            Op::GetItem => m.get_item(i)?,
            Op::GetTable => m.get_table(i)?,
            Op::SetUpvalue => m.set_upvalue(i)?,
            Op::SetGlobal => m.set_global(i)?,
            Op::SetFieldR => m.set_field::<false>(i)?,
            Op::SetFieldK => m.set_field::<true>(i)?,
            Op::SetTableRR => m.set_table::<false, false>(i)?,
            Op::SetTableRK => m.set_table::<false, true>(i)?,
            Op::SetTableKR => m.set_table::<true, false>(i)?,
            Op::SetTableKK => m.set_table::<true, true>(i)?,
            Op::NewTable => m.new_table(i)?,
            Op::SetList => m.set_list(i)?,
            Op::AddRR => m.arithmetic(i, RR, |a, b| a + b)?,
            Op::AddRK => m.arithmetic(i, RK, |a, b| a + b)?,
            Op::AddKR => m.arithmetic(i, KR, |a, b| a + b)?,
            Op::SubRR => m.arithmetic(i, RR, |a, b| a - b)?,
            Op::SubRK => m.arithmetic(i, RK, |a, b| a - b)?,
            Op::SubKR => m.arithmetic(i, KR, |a, b| a - b)?,
            Op::MulRR => m.arithmetic(i, RR, |a, b| a * b)?,
            Op::MulRK => m.arithmetic(i, RK, |a, b| a * b)?,
            Op::MulKR => m.arithmetic(i, KR, |a, b| a * b)?,
            Op::DivRR => m.arithmetic(i, RR, |a, b| a / b)?,
            Op::DivRK => m.arithmetic(i, RK, |a, b| a / b)?,
            Op::DivKR => m.arithmetic(i, KR, |a, b| a / b)?,
            Op::ModRR => m.arithmetic(i, RR, modulo)?,
            Op::ModRK => m.arithmetic(i, RK, modulo)?,
            Op::ModKR => m.arithmetic(i, KR, modulo)?,
            Op::PowRR => m.arithmetic(i, RR, power)?,
            Op::PowRK => m.arithmetic(i, RK, power)?,
            Op::PowKR => m.arithmetic(i, KR, power)?,
            Op::Negate => m.negate(i)?,
            Op::Not => m.not(i)?,
            Op::Length => m.length(i)?,
            Op::Concat => m.concat(i)?,
            Op::Jump => m.jump(i)?,
            Op::IfEqualRR => m.equal::<HOOKED>(i, true)?,
            Op::UnlessEqualRR => m.equal::<HOOKED>(i, false)?,
            Op::IfEqualNumber => m.equal_number::<HOOKED>(i, true)?,
            Op::UnlessEqualNumber => m.equal_number::<HOOKED>(i, false)?,
            Op::IfEqualConstant => m.equal_constant::<HOOKED>(i, true)?,
            Op::UnlessEqualConstant => m.equal_constant::<HOOKED>(i, false)?,
            Op::IfLessRR => m.compare::<HOOKED>(i, RR, |a, b| a < b, true)?,
            Op::UnlessLessRR => m.compare::<HOOKED>(i, RR, |a, b| a < b, false)?,
            Op::IfLessRK => m.compare::<HOOKED>(i, RK, |a, b| a < b, true)?,
            Op::UnlessLessRK => m.compare::<HOOKED>(i, RK, |a, b| a < b, false)?,
            Op::IfLessKR => m.compare::<HOOKED>(i, KR, |a, b| a < b, true)?,
            Op::UnlessLessKR => m.compare::<HOOKED>(i, KR, |a, b| a < b, false)?,
            Op::IfAtMostRR => m.compare::<HOOKED>(i, RR, |a, b| a <= b, true)?,
            Op::UnlessAtMostRR => m.compare::<HOOKED>(i, RR, |a, b| a <= b, false)?,
            Op::IfAtMostRK => m.compare::<HOOKED>(i, RK, |a, b| a <= b, true)?,
            Op::UnlessAtMostRK => m.compare::<HOOKED>(i, RK, |a, b| a <= b, false)?,
            Op::IfAtMostKR => m.compare::<HOOKED>(i, KR, |a, b| a <= b, true)?,
            Op::UnlessAtMostKR => m.compare::<HOOKED>(i, KR, |a, b| a <= b, false)?,
            Op::IfTrue => m.test::<HOOKED>(i, true)?,
            Op::UnlessTrue => m.test::<HOOKED>(i, false)?,
            Op::CopyIfTrue => m.test_and_copy::<HOOKED>(i, true)?,
            Op::CopyUnlessTrue => m.test_and_copy::<HOOKED>(i, false)?,
            Op::Call => m.call_directly::<HOOKED>(i, m.register(i.b()))?,
            Op::CallOpen => m.call::<HOOKED>(m.register(i.a()), m.top(), i.x)?,
            Op::TailCall => m.tail_call::<HOOKED>(i, m.list_end(i))?,
            Op::ReturnNothing => m.leave(i, m.register(0), 0)?,
            Op::ReturnOne => m.leave(i, m.register(i.a()), 1)?,
            Op::Return => m.close_and_leave(i)?,
            Op::ForPrepare => m.for_prepare(i)?,
            Op::ForLoop => m.for_loop::<HOOKED>(i)?,
            Op::ForCall => m.for_call::<HOOKED>(i)?,
            Op::ForResume => m.for_resume::<HOOKED>(i)?,
            Op::Close => m.close(i)?,
            Op::Closure => m.make_closure(i)?,
            Op::Varargs => m.varargs(i)?,
            Op::Done => m.stop(Exit::Done)?,
            Op::ProtectedDone => m.end_protected_call::<HOOKED>()?,
            Op::MetamethodDone => m.end_metamethod(i)?,
            Op::Tally => m.tally(i),
            Op::Slow => m.slow()?,
        }
    }
}
