# The planner reads the prepared context, so it is part of the core library.
set(gpu ${CMAKE_CURRENT_LIST_DIR})
foreach(unit composite debug frame froxels gpu images plan reduce run shaders upload
             beams/epipolar beams/lattice beams/light beams/picture beams/table
             multiple/field multiple/glow multiple/picture multiple/sweeps
             volumes/grids volumes/march volumes/store)
    target_sources(brume PRIVATE ${gpu}/${unit}.c)
endforeach()
foreach(shader composite copy debug froxels reduced)
    brume_embed_shader(brume brm_gpu_${shader} ${gpu}/${shader}.glsl)
endforeach()
foreach(shader blocks cells checkpoints columns depths samples slices table totals weights)
    brume_embed_shader(brume brm_gpu_beam_${shader} ${gpu}/beams/${shader}.glsl)
endforeach()
foreach(shader arrivals beam_slices blocks host_field media pixels pyramid relax sky slices sources sweep)
    brume_embed_shader(brume brm_gpu_multiple_${shader} ${gpu}/multiple/${shader}.glsl)
endforeach()
foreach(shader deep_maps grid samples slices)
    brume_embed_shader(brume brm_gpu_volume_${shader} ${gpu}/volumes/${shader}.glsl)
endforeach()
