/** @file
 *  The landscape over the columns of chunks that were last asked for, so that the chunks of a column sample
 * it once between them. It serves one seed, recipe and set of shapes. Any thread may use it.
 */
#pragma once

#include "server/worldgen/generator.h"

struct LandPatch;

/** The caller frees it with survey_cache_destroy(). It grows to 4 MB. */
SurveyCache *survey_cache_create(void);

void survey_cache_destroy(SurveyCache *cache);

/** Fills in the samples of a patch whose origin and shape are set. Returns false if they are not kept. */
bool survey_cache_get(SurveyCache *cache, struct LandPatch *patch);

void survey_cache_put(SurveyCache *cache, const struct LandPatch *patch);
