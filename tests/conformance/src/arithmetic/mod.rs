//! Every emulated operation, scalar and vector, against Rust's arithmetic on a table of edge values.

mod bits;
mod floats;
mod integers;
mod operation;
mod shader;

use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use libtest_mimic::Trial;
use spv2sl::Options;

use crate::bind;
use crate::consumer::Consumer;
use operation::{Operation, RowUse};

pub fn trials() -> Vec<Trial> {
    let trials = |operation: Operation| {
        let module = OnceLock::new();
        crate::on_each(&format!("arithmetic/{}", operation.name()), operation.consumers, move |consumer| {
            let module = module.get_or_init(|| shader::compile(&operation));
            run(&operation, module.as_ref().map_err(|error| anyhow!("{error:#}"))?, consumer)
        })
    };
    [integers::operations(), floats::operations(), bits::operations()].into_iter().flatten().flat_map(trials).collect()
}

fn run(operation: &Operation, module: &[u8], consumer: Consumer) -> Result<()> {
    let (columns, rows) = (&operation.columns.pairs, &operation.rows.pairs);
    let size = [columns.len() as u32, 4 * rows.len() as u32];
    let translated = spv2sl::translate(module, &Options::new(consumer.target()))?;
    let picture = consumer.draw(&bind::job(None, &translated, size, &shader::inputs(operation))?)?;

    let mut faults = Vec::new();
    for at in picture.positions() {
        let [x, y] = at.map(|coordinate| coordinate as usize);
        let band = y / rows.len();
        let lane = band.saturating_sub(1);
        let row_lane = if operation.row_use == RowUse::EachLane { lane } else { 0 };
        let ([a, d], [b, c]) = (columns[(x + lane) % columns.len()], rows[(y + row_lane) % rows.len()]);
        let wanted = (operation.exact)([a, d], [b, c]);
        let drawn = operation.result.decode(picture.pixel(0, at)?);
        if !operation.accepts(drawn, wanted) {
            let form = ["scalar", "lane x", "lane y", "lane z"][band];
            faults.push(format!("{form}, a = {a:?}, b = {b:?}, c = {c:?}, d = {d:?}: {drawn:?}, not {wanted:?}"));
        }
    }
    ensure!(faults.is_empty(), "{} results are wrong:\n{}", faults.len(), faults[..faults.len().min(4)].join("\n"));
    Ok(())
}
