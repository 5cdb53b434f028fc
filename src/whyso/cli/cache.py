"""whyso cache"""


def cache(*, clear: bool = False) -> None:
    """Show how much room the documents indexed for --docs take.

    Parameters
    ----------
    clear
        Delete them, and what interrupted batches have kept. Libraries and downloaded models are not touched.
    """
    from whyso.api.journal import expire_journals
    from whyso.models.hub import cache_folder
    from whyso.store.cache import MAX_CACHE_BYTES, cached_libraries, trim_cache

    if clear:
        trim_cache(0)
        expire_journals(days=0)
    used = sum(library.stat().st_size for library in cached_libraries())
    print(f"{cache_folder('docs')}: {used / 2**20:,.1f} MB of {MAX_CACHE_BYTES / 2**20:,.0f} MB")
