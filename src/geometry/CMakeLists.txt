aft_folder(geometry aft_base)
