<?xml version="1.0" encoding="UTF-8"?>
<!--
What the things on other programs' maps become. The first rule that has one of a thing's OpenStreetMap tags applies. The
reader of Watabou's files gives its things such tags too.
-->
<Imports>
  <!-- A building takes the first of these functions that its style has. -->
  <Building tags="building=church building=cathedral building=temple building=mosque building=synagogue building=chapel
                  amenity=place_of_worship" functions="temple cloister hall"/>
  <Building tags="building=castle historic=castle" functions="castle keep hall"/>
  <Building tags="amenity=townhall building=government building=civic building=public building=train_station
                  building=school amenity=school amenity=public_building" functions="hall"/>
  <Building tags="building=hotel tourism=hotel tourism=guest_house" functions="hotel inn"/>
  <Building tags="amenity=pub amenity=bar amenity=restaurant amenity=cafe" functions="inn shop"/>
  <Building tags="shop=* building=retail building=commercial building=supermarket amenity=bank" functions="shop"/>
  <Building tags="building=apartments building=dormitory" functions="apartments house"/>
  <Building tags="building=office" functions="offices house"/>
  <Building tags="building=industrial building=warehouse man_made=works" functions="workshop warehouse barn"/>
  <Building tags="building=barn building=farm_auxiliary building=stable building=cowshed" functions="barn workshop"/>
  <Building tags="building=garage building=garages building=shed building=roof building=carport building=hut"
            functions="workshop barn" storeys="1"/>
  <Building tags="building=house building=detached building=semidetached_house building=terrace" functions="house"/>
  <!-- These are for a building that no tag describes, by its area in square metres. -->
  <Building tags="" under="22" functions="workshop hovel" storeys="1"/>
  <Building tags="" over="1500" functions="workshop warehouse barn"/>

  <Rule is="ignored" tags="footway=sidewalk footway=crossing cycleway=crossing indoor=yes highway=proposed
                           highway=construction highway=platform highway=corridor highway=elevator"/>
  <Rule is="underground" tags="tunnel=yes tunnel=culvert location=underground"/>

  <Rule is="square" tags="place=square amenity=marketplace"/>
  <Rule is="street" kind="main" width="9" tags="highway=motorway highway=trunk highway=primary"/>
  <Rule is="street" kind="main" width="7" tags="highway=secondary highway=tertiary"/>
  <Rule is="street" kind="secondary" width="5.5"
        tags="highway=residential highway=unclassified highway=living_street highway=pedestrian highway=road highway=busway
              highway=motorway_link highway=trunk_link highway=primary_link highway=secondary_link
              highway=tertiary_link"/>
  <Rule is="street" kind="link" width="3.4" tags="highway=service highway=track"/>
  <Rule is="street" kind="link" width="2" tags="highway=footway highway=path highway=cycleway highway=bridleway"/>
  <Rule is="street" kind="stairs" width="2.4" tags="highway=steps"/>
  <Rule is="pier" width="3" tags="man_made=pier"/>

  <Rule is="water" tags="natural=water waterway=riverbank waterway=dock landuse=reservoir landuse=basin"/>
  <Rule is="river" width="16" tags="waterway=river"/>
  <Rule is="river" width="10" tags="waterway=canal"/>
  <Rule is="river" width="3" tags="waterway=stream"/>

  <Rule is="wall" tags="barrier=city_wall historic=citywalls"/>
  <Rule is="fence" name="MudWall" tags="barrier=wall"/>
  <Rule is="fence" name="Fence" tags="barrier=fence"/>
  <Rule is="fence" name="Hedge" tags="barrier=hedge"/>

  <Rule is="green" name="Churchyard" tags="landuse=cemetery amenity=grave_yard"/>
  <Rule is="green" name="Park" tags="leisure=park leisure=garden landuse=orchard"/>
  <Rule is="green" name="Green" tags="landuse=grass landuse=village_green landuse=recreation_ground leisure=common"/>
  <Rule is="field" tags="landuse=farmland landuse=vineyard landuse=allotments landuse=meadow"/>
  <Rule is="wood" tags="landuse=forest natural=wood"/>
  <Rule is="prop" name="StreetTree" tags="natural=tree"/>
  <Rule is="prop" name="Bench" tags="amenity=bench"/>
  <Rule is="monument" tags="historic=monument amenity=fountain man_made=water_well"/>

  <Rule is="district" name="works" tags="landuse=industrial"/>
  <Rule is="district" name="market" tags="landuse=commercial landuse=retail ward=market"/>
  <Rule is="district" name="castle" tags="ward=citadel"/>
  <Rule is="district" name="docks" tags="ward=harbour"/>
  <Rule is="district" name="suburb" tags="ward=outside"/>
  <Rule is="district" tags="place=quarter place=neighbourhood place=suburb"/>
  <Rule is="ignored" tags="landuse=residential"/>
  <Rule is="unsupported" tags="railway=* aeroway=* building:part=* highway=* waterway=* natural=* landuse=* leisure=*
                               barrier=* amenity=parking"/>

  <!-- Azgaar's biomes, by a word of their names. A state builds in the style of its commonest. -->
  <Biome word="desert" name="desert" style="Desert"/>
  <Biome word="savanna" name="scrub" style="Southern"/>
  <Biome word="tropical" name="forest" style="Southern"/>
  <Biome word="grassland" name="grassland" style="Timbered"/>
  <Biome word="forest" name="forest" style="Timbered"/>
  <Biome word="taiga" name="taiga" style="Northern"/>
  <Biome word="tundra" name="tundra" style="Northern"/>
  <Biome word="glacier" name="tundra" style="Northern"/>
  <Biome word="wetland" name="marsh" style="Timbered"/>
  <Burgs citadel="castle" road="road" trail="lane"/>
</Imports>
