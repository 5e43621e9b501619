"""What a notebook shows to click on, made of standard ipywidgets."""
