// The elementary functions of doubles, which GLSL lacks.
