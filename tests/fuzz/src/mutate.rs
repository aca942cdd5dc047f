//! Damages a module but keeps its instructions framed, so that the damage gets past the parser.

use fastrand::Rng;

const HEADER_WORDS: usize = 5;
const PRODUCER: usize = 2;
const ID_BOUND: usize = 3;
/// Small counts, the ends of the integer ranges, and the floats 1, infinity and NaN.
const EDGES: [u32; 14] =
    [0, 1, 2, 3, 4, 5, 32, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, u32::MAX, 0x3F80_0000, 0x7F80_0000, 0x7FC0_0000];

pub struct Module {
    pub header: [u32; HEADER_WORDS],
    pub instructions: Vec<Instruction>,
}

#[derive(Clone)]
pub struct Instruction {
    pub opcode: u16,
    pub operands: Vec<u32>,
}

impl Module {
    /// Reads little-endian instructions for as long as they are whole.
    pub fn parse(bytes: &[u8]) -> Option<Module> {
        let words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let (&header, mut rest) = words.split_first_chunk()?;
        let mut instructions = Vec::new();
        while let Some(&first) = rest.first()
            && let Some(([_, operands @ ..], after)) = rest.split_at_checked(first as usize >> 16)
        {
            instructions.push(Instruction { opcode: first as u16, operands: operands.to_vec() });
            rest = after;
        }
        Some(Module { header, instructions })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = self.header.to_vec();
        for Instruction { opcode, operands } in &self.instructions {
            words.push((operands.len() as u32 + 1) << 16 | u32::from(*opcode));
            words.extend(operands);
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    fn edit(&mut self, rng: &mut Rng) -> Option<()> {
        let all = &mut self.instructions;
        let at = rng.choice(0..all.len())?;
        let (old, other) = (all[at].clone(), rng.choice(&*all)?.clone());
        // An instruction like this one has operands that are likely to fit here too.
        let akin = |test: &dyn Fn(&Instruction) -> bool, rng: &mut Rng| {
            rng.choice(all.iter().filter(|instruction| test(instruction)).collect::<Vec<_>>()).cloned()
        };
        let same_opcode = akin(&|it| it.opcode == old.opcode, rng)?;
        let same_type = akin(&|it| it.operands.first() == old.operands.first(), rng)?;
        let slot = rng.choice(0..old.operands.len()).unwrap_or(0);
        match rng.u32(..20) {
            0..=3 => *all[at].operands.get_mut(slot)? = *same_opcode.operands.get(slot)?,
            4 | 5 => *all[at].operands.get_mut(slot)? = *same_type.operands.get(1)?,
            6 => *all[at].operands.get_mut(slot)? = rng.u32(..=self.header[ID_BOUND]),
            7 => *all[at].operands.get_mut(slot)? = rng.choice(EDGES)?,
            8 | 9 => *all[at].operands.last_mut()? = rng.choice(EDGES)?,
            10 => *all[at].operands.get_mut(slot)? = old.operands.get(slot)?.wrapping_add_signed(rng.i32(-4..=4)),
            11 => *all[at].operands.get_mut(slot)? ^= 1 << rng.u32(..32),
            12 => all[at].opcode = if rng.bool() { same_type.opcode } else { other.opcode },
            13 => all[at].opcode = old.opcode.wrapping_add_signed(rng.i16(-8..=8)),
            14 if rng.bool() => all[at].operands.truncate(slot),
            14 => all[at].operands.push(*other.operands.last()?),
            15 => drop(all.drain(at..all.len().min(at + rng.choice([1, 1, 1, 2, 5])?))),
            16 => all.insert(at, other),
            17 => {
                let moved = all.remove(at);
                all.insert(at.saturating_add_signed(rng.isize(-8..=8)).min(all.len()), moved);
            }
            18 => all[at].operands.get_mut(slot..slot + 2)?.reverse(),
            _ => self.header[rng.usize(..HEADER_WORDS)] ^= 1 << rng.u32(..32),
        }
        Some(())
    }
}

/// One to three edits.
pub fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let Some(mut module) = Module::parse(bytes) else { return bytes.to_vec() };
    if rng.u32(..4) == 0 {
        module.header[PRODUCER] = rng.u32(..);
    }
    for _ in 0..[1, 1, 2, 3][rng.usize(..4)] {
        module.edit(rng);
    }
    module.to_bytes()
}

/// The same, as libFuzzer asks for it. Gives the new size.
pub fn mutate_in_place(buffer: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mutant = mutate(&buffer[..size], &mut Rng::with_seed(seed.into()));
    let size = mutant.len().min(max_size);
    buffer[..size].copy_from_slice(&mutant[..size]);
    size
}
