<?xml version="1.0" encoding="UTF-8"?>
<Style version="1" name="Northern" title="Northern">
  <Storeys edge="1" middle="1.9"/>
  <TownNames starts="Skar Ulv Hal Grim Tor Eid Sol Rav Bjor Vin Kald Nes Fjell Hav Ask Orm Sten Lyng Val Hauk
                     Frost Elg Vard Brim Ran Is Kval Sand Gard Ravn Mork Ler Alv Rist Stav Ong Lund Berg Od Tind"
             ends="vik heim stad dal fjord nes by holm vang sund"/>
  <Landmark function="hall" blueprint="Hall"/>
  <Landmark function="temple" blueprint="Hall"/>
  <Landmark function="keep" blueprint="Keep"/>
  <Landmark function="storehouse" blueprint="House"/>
  <Builds wood="1.3" iron="1" stone="0.8"/>
  <Setting name="RoofPitch" value="55"/>
  <Setting name="Overhang" value="0.7"/>
  <Setting name="StoreyHeight" value="2.9"/>
  <Finish part="Wall" resource="wood" pattern="planks" colours="#8a5c3a #9c4434 #74513a #b98a4a"/>
  <Finish part="Wall" resource="iron" pattern="plate" colours="#7c5344 #5e5a5a"/>
  <Finish part="Wall" resource="stone" pattern="masonry" colours="#a3a6a6 #93979a"/>
  <Finish part="Roof" resource="wood" pattern="thatch" colours="#c4a35e #b08f52 #a2865a #86914e"/>
  <Finish part="Roof" resource="iron" pattern="plate" colours="#484d54 #6b4a3c"/>
  <Finish part="Roof" resource="stone" pattern="tile" colours="#525b66 #626a70"/>
  <Finish part="Trim" pattern="plain" colours="#e6dcc4 #4a3526"/>
  <Finish part="Door" pattern="planks" colours="#5a3b26 #3f5668"/>
  <Block function="Covering" method="Roofs.Horned"/>
  <Block function="Chimney" method="Roofs.Stack"/>
  <Block function="Spire" blueprint="Hall, Keep" method="Roofs.Tiered"/>
  <Block function="Framing" method="Frames.CornerPosts"/>
  <Block function="Framing" resource="iron" method="Frames.Straps"/>
  <Block function="Framing" resource="stone" method="Frames.Quoins"/>
  <Block function="Window" method="Openings.Casement"/>
  <Block function="Door" method="Openings.Hooded"/>
</Style>
