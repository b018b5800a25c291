"""Three models behind one `ChatOpenAI`: recorded, live and scripted."""
