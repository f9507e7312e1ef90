// The solids' corners, where their solids are now.

vec3 turned_with_solid(uint corner, vec3 vector) {
    vec4 drawn = scene.solids.at[corner].position;
    vec4 rotation = scene.poses.at[2u * uint(drawn.w)];
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 corner_at(uint corner) {
    vec4 drawn = scene.solids.at[corner].position;
    return turned_with_solid(corner, drawn.xyz) + scene.poses.at[2u * uint(drawn.w) + 1u].xyz;
}
