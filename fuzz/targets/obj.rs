//! An OBJ, read and then used. What follows a form feed is `house.mtl`, which it may name.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (model, materials) = bytes.split_at(bytes.iter().position(|&byte| byte == 0x0c).unwrap_or(bytes.len()));
    let folder = std::env::temp_dir().join("trefoil-fuzz-obj");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("house.mtl"), materials).unwrap();
    trefoil_fuzz::read_and_use(&trefoil_fuzz::loader().root(folder), model);
});
