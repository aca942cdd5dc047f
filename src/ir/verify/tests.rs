use crate::Stage;
use crate::ir::*;

/// What the verifier says of an entry point that `build` emits, given the place of a float local.
fn verdict(build: impl FnOnce(&mut Module, Value)) -> String {
    let mut m = Module::new(Stage::Fragment, 0);
    let entry = m.functions.push(Function::default());
    m.call_order.push(entry);
    let local = m.temporary(Type::FLOAT);
    build(&mut m, local);
    m.finish_body(entry, Vec::new());
    m.verify().map_or_else(|(fault, _)| fault, |()| "sound".to_owned())
}

#[test]
fn accepts_what_the_builder_builds() {
    let doubles = |m: &mut Module, local| {
        let x = m.load(local);
        let sum = m.binary(Op::Add, x, x);
        m.store(local, sum);
    };
    assert_eq!(verdict(doubles), "sound");
}

#[test]
fn finds_a_use_before_its_let() {
    let swaps = |m: &mut Module, local| {
        let x = m.load(local);
        m.store(local, x);
        m.code.swap(0, 1);
    };
    assert_eq!(verdict(swaps), "a value is used before its `Let`");
}

#[test]
fn finds_operands_of_the_wrong_type() {
    let mixes = |m: &mut Module, local| {
        let operands = [m.load(local), m.int(1)];
        m.compute(Op::Add, Type::FLOAT, &operands);
    };
    assert_eq!(verdict(mixes), "the operands or the type of Add do not fit");
}

#[test]
fn finds_a_statement_that_went_round_the_builder() {
    assert_eq!(verdict(|m, _| m.code.push(Stmt::Discard)), "Uses(DISCARD) is not recorded");
}

#[test]
fn finds_a_jump_out_of_a_closed_construct() {
    let jumps_late = |m: &mut Module, _| {
        let label = m.new_label();
        m.push_all([Stmt::Block(label), Stmt::EndBlock(label), Stmt::Exit(label)]);
    };
    assert_eq!(verdict(jumps_late), "a jump is outside its construct");
}

#[test]
fn finds_a_global_that_is_not_declared() {
    let reads_stray = |m: &mut Module, _| {
        let stray = m.named_variable("stray", Type::FLOAT, Storage::Private);
        m.read(stray);
    };
    assert_eq!(verdict(reads_stray), "the Private variable `stray` is out of scope");
}
