extern "C" __global__ void __launch_bounds__(64, 4)
fma_kk_16x32x2_k0(const u64* p0, const u64* p1, double* p2, u32 n0, u32 n1, i32 n2, i32 n3, i32 n4, i64 n5, i32 n6, i32 n7, i64 n8, i32 n9, i64 n10, i64 n11) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  if (thread == 0) {
    open_signals(arena + 12288, 2, 64);
    open_signals(arena + 12304, 2, 64);
  }
  __syncthreads();
  const u32 v1 = __umulhi(u32(tile), n0);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> n1;
  const i32 v4 = i32(v3) * 128;
  const i32 v5 = i32(v3) * n2;
  const i32 v6 = tile - v5;
  const i32 v7 = n3 - v4;
  const i32 v8 = minimum(v7, 128);
  const u32 v9 = u32(v6) % u32(v8);
  const i32 v10 = v4 + i32(v9);
  const i32 v11 = v10 * 16;
  i32 v12 = v11; asm volatile("" : "+r"(v12));
  const u32 v13 = u32(v6) / u32(v8);
  const i32 v14 = i32(v13) * 32;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
  const i32 v16 = minimum(n4, 1);
#pragma unroll 1
  for (i32 index17 = 0; index17 < v16; index17 += 1) {
    const u32 v18 = u32(index17) % u32(2);
    const u32 v19 = u32(index17) / u32(2);
    wait_for(arena + 12304 + 8 * i32(v18), ~i32(v19) & 1);
    const i32 v20 = i32(v18) * 6144;
    const u32 v21 = u32(thread) / u32(8);
    const i32 v22 = i32(v21) * 128;
    const u32 v23 = u32(thread) % u32(8);
    const i32 v24 = i32(v23) ^ i32(v21);
    const i32 v25 = v24 * 16;
    const i32 v26 = v22 + v25;
    const i32 v27 = v20 + v26;
    const i32 v28 = v12 + i32(v21);
    const i64 v29 = i64(v28) * n5;
    const i32 v30 = index17 * 16;
    const i32 v31 = i32(v23) * 2;
    const i32 v32 = v30 + v31;
    const i64 v33 = v29 + i64(v32);
    const i32 v34 = n6 - v32;
    const i32 v35 = maximum(v34, 0);
    const i32 v36 = minimum(v35, 2);
    const i32 v37 = v36 * 8;
    const bool v38 = v28 < n7;
    const bool v39 = 0 < v35;
    const bool v40 = v38 & v39;
    copy_vector_part(arena + v27 + 0, p0 + v33 + 0, v37, v40);
    const i64 v41 = n5 * i64(8);
    const i64 v42 = v33 + v41;
    const i32 v43 = v28 + 8;
    const bool v44 = v43 < n7;
    const bool v45 = v44 & v39;
    copy_vector_part(arena + v27 + 1024, p0 + v42 + 0, v37, v45);
    const i32 v46 = v15 + i32(v21);
    const i64 v47 = i64(v46) * n8;
    const i64 v48 = v47 + i64(v32);
    const bool v49 = v46 < 32;
    const bool v50 = v49 & v39;
    copy_vector_part(arena + v27 + 2048, p1 + v48 + 0, v37, v50);
    const i64 v51 = n8 * i64(8);
    const i64 v52 = v48 + v51;
    const i32 v53 = v46 + 8;
    // ... 2 more of the last 6 lines: 26f84587
    const bool v64 = v63 < 32;
    const bool v65 = v64 & v39;
    copy_vector_part(arena + v27 + 5120, p1 + v62 + 0, v37, v65);
    arrive_after_copies(arena + 12288 + 8 * i32(v18));
  }
  double total66 = 0.0;
  // ... 7 more of the last 1 lines: e2217439
#pragma unroll 1
  for (i32 index74 = 0; index74 < n4; index74 += 1) {
    const i32 v75 = index74 + 1;
    const bool v76 = v75 < n4;
    if (v76) {
      const u32 v77 = u32(v75) % u32(2);
      const u32 v78 = u32(v75) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v77), ~i32(v78) & 1);
      const i32 v79 = i32(v77) * 6144;
      const u32 v80 = u32(thread) / u32(8);
      const i32 v81 = i32(v80) * 128;
      const u32 v82 = u32(thread) % u32(8);
      const i32 v83 = i32(v82) ^ i32(v80);
      const i32 v84 = v83 * 16;
      const i32 v85 = v81 + v84;
      const i32 v86 = v79 + v85;
      const i32 v87 = v12 + i32(v80);
      const i64 v88 = i64(v87) * n5;
      const i32 v89 = index74 * 16;
      const i32 v90 = i32(v82) * 2;
      const i32 v91 = v89 + v90;
      const i64 v92 = v88 + i64(v91);
      const i32 v93 = n6 - v91;
      const i32 v94 = v93 + i32(-16);
      const i32 v95 = maximum(v94, 0);
      const i32 v96 = minimum(v95, 2);
      const i32 v97 = v96 * 8;
      const bool v98 = v87 < n7;
      const bool v99 = 0 < v95;
      const bool v100 = v98 & v99;
      copy_vector_part(arena + v86 + 0, p0 + v92 + 16, v97, v100);
      const i64 v101 = n5 * i64(8);
      const i64 v102 = v92 + v101;
      const i32 v103 = v87 + 8;
      const bool v104 = v103 < n7;
      const bool v105 = v104 & v99;
      copy_vector_part(arena + v86 + 1024, p0 + v102 + 16, v97, v105);
      const i32 v106 = v15 + i32(v80);
      const i64 v107 = i64(v106) * n8;
      const i64 v108 = v107 + i64(v91);
      const bool v109 = v106 < 32;
      const bool v110 = v109 & v99;
      copy_vector_part(arena + v86 + 2048, p1 + v108 + 16, v97, v110);
      const i64 v111 = n8 * i64(8);
      const i64 v112 = v108 + v111;
      const i32 v113 = v106 + 8;
      // ... 2 more of the last 6 lines: 14d7f9ba
      const bool v124 = v123 < 32;
      const bool v125 = v124 & v99;
      copy_vector_part(arena + v86 + 5120, p1 + v122 + 16, v97, v125);
      arrive_after_copies(arena + 12288 + 8 * i32(v77));
    }
    const u32 v126 = u32(index74) % u32(2);
    const u32 v127 = u32(index74) / u32(2);
    wait_for(arena + 12288 + 8 * i32(v126), i32(v127) & 1);
    double total128 = total66;
    // ... 7 more of the last 1 lines: 610ec083
#pragma unroll 1
    for (i32 index136 = 0; index136 < 8; index136 += 1) {
      const i32 v137 = i32(v126) * 6144;
      const u32 v138 = u32(thread) / u32(8);
      const i32 v139 = i32(v138) * 128;
      const i32 v140 = index136 ^ i32(v138);
      const i32 v141 = v140 * 16;
      const i32 v142 = v139 + v141;
      const i32 v143 = v137 + v142;
      const u32 v144 = u32(v143) / u32(8);
      const i32 v145 = i32(v144) * 8;
      const uint4 raw146 = load_shared<16>(arena + v145 + 0, true);
      const uint4 raw147 = load_shared<16>(arena + v145 + 1024, true);
      const u32 v148 = u32(thread) % u32(8);
      const i32 v149 = i32(v148) * 128;
      const i32 v150 = index136 ^ i32(v148);
      const i32 v151 = v150 * 16;
      const i32 v152 = v149 + v151;
      const i32 v153 = v137 + v152;
      const u32 v154 = u32(v153) / u32(8);
      const i32 v155 = i32(v154) * 8;
      const uint4 raw156 = load_shared<16>(arena + v155 + 2048, true);
      const uint4 raw157 = load_shared<16>(arena + v155 + 3072, true);
      const uint4 raw158 = load_shared<16>(arena + v155 + 4096, true);
      const uint4 raw159 = load_shared<16>(arena + v155 + 5120, true);
      const double v160 = bitcast<double>(u64(raw146.w) << 32 | raw146.z);
      const double v161 = bitcast<double>(u64(raw156.w) << 32 | raw156.z);
      const double v162 = bitcast<double>(u64(raw146.y) << 32 | raw146.x);
      const double v163 = bitcast<double>(u64(raw156.y) << 32 | raw156.x);
      const double v164 = fma(v162, v163, total128);
      const double v165 = fma(v160, v161, v164);
      // ... 4 more of the last 4 lines: e17c65a9
      const double v182 = fma(v179, v167, total133);
      const double v183 = fma(v178, v166, v182);
      // ... 2 more of the last 2 lines: 5ae08ea4
      total128 = v165;
      // ... 7 more of the last 1 lines: 875096f1
    }
    arrive(arena + 12304 + 8 * i32(v126));
    total66 = total128;
    // ... 7 more of the last 1 lines: 95e0c006
  }
  __syncthreads();
  const u32 v188 = u32(thread) / u32(8);
  const i32 v189 = i32(v188) * 32;
  const u32 v190 = u32(thread) % u32(8);
  const u32 v191 = u32(i32(v188)) % u32(4);
  const i32 v192 = i32(v191) * 2;
  const u32 v193 = u32(i32(v188)) % u32(2);
  const i32 v194 = v192 + i32(v193);
  const i32 v195 = v194 ^ 0;
  const i32 v196 = v195 * 2;
  const i32 v197 = i32(v190) ^ v196;
  const i32 v198 = v189 + v197;
  const i32 v199 = v198 * 8;
  store_shared<8>(arena + v199 + 0, true, u32(bitcast<u64>(total66) >> 0), u32(bitcast<u64>(total66) >> 32));
  const i32 v200 = i32(v190) + 8;
  const i32 v201 = v200 ^ v196;
  const i32 v202 = v189 + v201;
  const i32 v203 = v202 * 8;
  store_shared<8>(arena + v203 + 0, true, u32(bitcast<u64>(total67) >> 0), u32(bitcast<u64>(total67) >> 32));
  const i32 v204 = i32(v190) + 16;
  const u32 v205 = u32(v204) / u32(16);
  const i32 v206 = v194 ^ i32(v205);
  const i32 v207 = v206 * 2;
  // ... 1 more of the last 8 lines: de65fd34
  const i32 v215 = v211 ^ v214;
  const i32 v216 = v189 + v215;
  const i32 v217 = v216 * 8;
  store_shared<8>(arena + v217 + 0, true, u32(bitcast<u64>(total69) >> 0), u32(bitcast<u64>(total69) >> 32));
  // ... 4 more of the last 1 lines: bb0ebd5e
  __syncthreads();
  const bool v218 = 0 < n9;
  if (v218) {
    const i32 v219 = n7 - v12;
    const i32 v220 = minimum(v219, 16);
    const i32 v221 = maximum(v220, 0);
    const i32 v222 = v221 * 16;
    const i32 v223 = v222 + 127;
    const u32 v224 = u32(v223) / u32(128);
#pragma unroll 1
    for (i32 index225 = 0; index225 < i32(v224); index225 += 1) {
      const i32 v226 = index225 * 128;
      const i32 v227 = v226 + thread;
      const u32 v228 = u32(v227) / u32(16);
      const i32 v229 = i32(v228) * 32;
      const u32 v230 = u32(thread) % u32(16);
      const i32 v231 = i32(v230) * 2;
      const u32 v232 = u32(i32(v228)) % u32(4);
      const i32 v233 = i32(v232) * 2;
      const u32 v234 = u32(i32(v228)) % u32(2);
      const i32 v235 = v233 + i32(v234);
      const u32 v236 = u32(v231) / u32(16);
      const i32 v237 = v235 ^ i32(v236);
      const i32 v238 = v237 * 2;
      const i32 v239 = v231 ^ v238;
      const i32 v240 = v229 + v239;
      const i32 v241 = v240 * 8;
      const i32 v242 = v12 + i32(v228);
      const bool v243 = v242 < n7;
      const i32 v244 = v15 + v231;
      const bool v245 = v244 < 32;
      const bool v246 = v243 & v245;
      const uint4 raw247 = load_shared<16>(arena + v241 + 0, v246);
      const i32 v248 = v242 + 4;
      const bool v249 = v248 < n7;
      const bool v250 = v249 & v245;
      const uint4 raw251 = load_shared<16>(arena + v241 + 1024, v250);
      const double v252 = bitcast<double>(u64(raw247.y) << 32 | raw247.x);
      const double v253 = bitcast<double>(u64(raw247.w) << 32 | raw247.z);
      const i64 v254 = i64(v242) * n10;
      const i64 v255 = i64(v244) * n11;
      const i64 v256 = v254 + v255;
      store<16>(p2 + v256, v246, u32(bitcast<u64>(v252) >> 0), u32(bitcast<u64>(v252) >> 32), u32(bitcast<u64>(v253) >> 0), u32(bitcast<u64>(v253) >> 32));
      const double v257 = bitcast<double>(u64(raw251.y) << 32 | raw251.x);
      const double v258 = bitcast<double>(u64(raw251.w) << 32 | raw251.z);
      const i64 v259 = i64(v242) + i64(4);
      const i64 v260 = v259 * n10;
      const i64 v261 = v260 + v255;
      store<16>(p2 + v261, v250, u32(bitcast<u64>(v257) >> 0), u32(bitcast<u64>(v257) >> 32), u32(bitcast<u64>(v258) >> 0), u32(bitcast<u64>(v258) >> 32));
    }
  }
  const bool v262 = !v218;
  if (v262) {
    const i32 v263 = n7 - v12;
    const i32 v264 = minimum(v263, 16);
    const i32 v265 = maximum(v264, 0);
    const i32 v266 = v265 * 32;
    const i32 v267 = v266 + 255;
    const u32 v268 = u32(v267) / u32(256);
#pragma unroll 1
    for (i32 index269 = 0; index269 < i32(v268); index269 += 1) {
      const i32 v270 = index269 * 256;
      const i32 v271 = v270 + thread;
      const u32 v272 = u32(v271) / u32(32);
      const i32 v273 = i32(v272) * 32;
      const u32 v274 = u32(thread) % u32(32);
      const u32 v275 = u32(i32(v272)) % u32(4);
      const i32 v276 = i32(v275) * 2;
      const u32 v277 = u32(i32(v272)) % u32(2);
      const i32 v278 = v276 + i32(v277);
      const u32 v279 = u32(i32(v274)) / u32(16);
      const i32 v280 = v278 ^ i32(v279);
      const i32 v281 = v280 * 2;
      const i32 v282 = i32(v274) ^ v281;
      const i32 v283 = v273 + v282;
      const i32 v284 = v283 * 8;
      const i32 v285 = v12 + i32(v272);
      const bool v286 = v285 < n7;
      const i32 v287 = v15 + i32(v274);
      const bool v288 = v287 < 32;
      const bool v289 = v286 & v288;
      const uint4 raw290 = load_shared<8>(arena + v284 + 0, v289);
      const i32 v291 = i32(v272) + 2;
      const u32 v292 = u32(v291) % u32(4);
      const i32 v293 = i32(v292) * 2;
      const u32 v294 = u32(v291) % u32(2);
      const i32 v295 = v293 + i32(v294);
      const i32 v296 = v295 ^ i32(v279);
      const i32 v297 = v296 * 2;
      const i32 v298 = i32(v274) ^ v297;
      const i32 v299 = v273 + v298;
      const i32 v300 = v299 * 8;
      const i32 v301 = v285 + 2;
      const bool v302 = v301 < n7;
      const bool v303 = v302 & v288;
      const uint4 raw304 = load_shared<8>(arena + v300 + 512, v303);
      // ... 2 more of the last 4 lines: 6822104f
      const double v313 = bitcast<double>(u64(raw290.y) << 32 | raw290.x);
      const i64 v314 = i64(v285) * n10;
      const i64 v315 = i64(v287) * n11;
      const i64 v316 = v314 + v315;
      store<8>(p2 + v316, v289, u32(bitcast<u64>(v313) >> 0), u32(bitcast<u64>(v313) >> 32));
      const double v317 = bitcast<double>(u64(raw304.y) << 32 | raw304.x);
      const i64 v318 = i64(v285) + i64(2);
      const i64 v319 = v318 * n10;
      // ... 2 more of the last 5 lines: b1e4e97c
      const i64 v328 = v327 + v315;
      store<8>(p2 + v328, v311, u32(bitcast<u64>(v325) >> 0), u32(bitcast<u64>(v325) >> 32));
    }
  }
}
