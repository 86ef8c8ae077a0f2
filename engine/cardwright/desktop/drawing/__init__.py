"""Drawing a scene tree's figures with OpenGL."""
