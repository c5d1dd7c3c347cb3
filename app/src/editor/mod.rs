pub fn launch(_: Option<&std::path::Path>) -> worldloom_core::Result<()> {
    Ok(())
}
