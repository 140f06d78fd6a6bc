aft_folder(base Threads::Threads m)
