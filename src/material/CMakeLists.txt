aft_folder(material aft_base)
