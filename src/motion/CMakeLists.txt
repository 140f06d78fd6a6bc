aft_folder(motion aft_base)
